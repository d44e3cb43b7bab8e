#include "ci/github.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "ci/repo_text.hpp"
#include "ci/source_line.hpp"

namespace grader::ci {
namespace {

struct Annotation {
  RepoNotice::Level level;
  SourceLine place;  // from the repository's root
  std::string title, message;
  bool is_judge_error = false;
};

// GitHub shows only the first few, so judge errors come first, and then other errors.
std::vector<Annotation> annotations_of(const RepoResults& results, bool excerpts) {
  using Outcome = CheckedSolution::Outcome;
  std::vector<Annotation> all;
  for (const auto& solution : results.solutions) {
    if (solution.outcome == Outcome::Passed) continue;
    auto place = faulty_line(solution.result);
    place.file.insert(0, results.prefix);
    const bool warned = solution.outcome == Outcome::Warned;
    all.push_back({warned ? RepoNotice::Level::Warning : RepoNotice::Level::Error, std::move(place),
                   solution_headline(solution), solution_detail(solution, excerpts),
                   solution.outcome == Outcome::JudgeError});
  }
  for (const auto& [level, file, title, message] : results.notices) {
    all.push_back({level, {file.empty() ? "" : results.prefix + file}, title, message});
  }
  std::stable_sort(all.begin(), all.end(), [](const Annotation& a, const Annotation& b) {
    return std::pair(a.level, a.is_judge_error) > std::pair(b.level, b.is_judge_error);
  });
  return all;
}

std::string command_data(std::string_view text) {
  // The runner obeys the old form of a command, "##[", anywhere in a line.
  const auto inert = replace_all(printable(text, true), "##[", "\\x23#[");
  return replace_all(replace_all(inert, "%", "%25"), "\n", "%0A");
}

std::string command_property(std::string_view text) {
  return replace_all(replace_all(command_data(text), ":", "%3A"), ",", "%2C");
}

std::string command_for(const Annotation& annotation) {
  constexpr std::array kCommands = {"notice", "warning", "error"};
  constexpr std::size_t kMostMessage = 4000, kMostTitle = 250;
  const auto& [file, line] = annotation.place;
  Strings properties;
  if (!file.empty()) properties.push_back("file=" + command_property(file));
  if (line > 0) properties.push_back(fmt::format("line={}", line));
  properties.push_back("title=" + command_property(cut(printable(annotation.title), kMostTitle)));
  // The log shows only the message, so the message repeats the file and the title.
  const auto message = (file.empty() ? "" : printable(file) + ": ") + annotation.title + "\n" +
                       printable(annotation.message, true);
  return fmt::format("::{} {}::{}\n", kCommands.at(static_cast<std::size_t>(annotation.level)),
                     join(properties, ","), command_data(cut(trim(message), kMostMessage)));
}

std::string markdown_text(std::string_view text) {
  std::string result;
  for (const char c : printable(text)) {
    if (c > 0 && std::ispunct(static_cast<unsigned char>(c)) != 0) result += '\\';
    result += c;
  }
  return result;
}

std::string markdown_block(std::string_view text) {
  if (trim(text).empty()) return {};
  std::size_t longest = 2, run = 0;
  for (const char c : text) {
    run = c == '`' ? run + 1 : 0;
    longest = std::max(longest, run);
  }
  return fmt::format("{0}text\n{1}{0}\n\n", std::string(longest + 1, '`'),
                     indented(printable(text, true), ""));
}

std::string markdown_for(const Annotation& annotation) {
  constexpr std::array kLabels = {"Note", "Warning", "Error"};
  const auto& [file, line] = annotation.place;
  const auto place = file + (line > 0 ? fmt::format(":{}", line) : "") + (file.empty() ? "" : ": ");
  return fmt::format("**{}** {}\n\n{}", kLabels.at(static_cast<std::size_t>(annotation.level)),
                     markdown_text(place + annotation.title), markdown_block(annotation.message));
}

}  // namespace

std::string github_annotations(const RepoResults& results) {
  constexpr std::ptrdiff_t kMostOfALevel = 10;
  const auto all = annotations_of(results, false);
  std::string text;
  for (auto first = all.begin(); first != all.end();) {
    const auto level = first->level;
    const auto end =
        std::find_if(first, all.end(), [&](const Annotation& each) { return each.level != level; });
    const auto shown = end - first > kMostOfALevel ? first + (kMostOfALevel - 1) : end;
    for (; first != shown; ++first) text += command_for(*first);
    if (shown != end) {
      text += command_for({level,
                           {},
                           fmt::format("And {} more", end - shown),
                           "GitHub shows only ten; the summary and the log have the rest."});
    }
    first = end;
  }
  return text;
}

std::string github_summary(const RepoResults& results, std::size_t room) {
  constexpr std::string_view kCutShort = "\nThe rest does not fit here; see the log.\n";
  Strings parts{"### " + markdown_text(repo_tally(results)) + "\n\n"};
  const auto annotations = annotations_of(results, true);
  parts.reserve(2 + annotations.size() + results.skipped.size());
  for (const auto& annotation : annotations) parts.push_back(markdown_for(annotation));
  if (!results.skipped.empty()) {
    parts.push_back(fmt::format("#### Skipped {}\n\n", count_of(results.skipped.size(), "file")));
  }
  for (const auto& each : results.skipped) {
    // Markdown would show a name that starts with spaces as a block of code.
    parts.push_back("- " + markdown_text(trim(results.prefix + each.file + ": " + each.reason)) +
                    "\n");
  }
  if (room < kCutShort.size()) return {};
  std::string text;
  for (const auto& part : parts) {
    if (text.size() + part.size() + kCutShort.size() > room) return text.append(kCutShort);
    text += part;
  }
  return text;
}

}  // namespace grader::ci
