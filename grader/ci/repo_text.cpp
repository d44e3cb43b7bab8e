#include "ci/repo_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "judge/judge_error.hpp"
#include "judge/output/failure_text.hpp"

namespace grader::ci {
namespace {

std::string repo_notice_text(const RepoNotice& notice, const Style& style) {
  const auto label = notice.level == RepoNotice::Level::Error     ? style.bad("Error:")
                     : notice.level == RepoNotice::Level::Warning ? style.notice("Warning:")
                                                                  : style.bold("Note:");
  Strings parts{notice.file, notice.title, notice.message};
  std::erase(parts, "");
  if (!notice.file.empty()) parts.front() = printable(notice.file);
  return label + " " + replace_all(printable(join(parts, ": "), true), "\n", "\n  ") + "\n";
}

std::string first_three(const std::set<std::string>& items) {
  Strings sorted(items.begin(), items.end());
  std::ranges::sort(sorted, natural_less);
  return first_few(std::move(sorted), 3);
}

struct SkippedGroup {
  std::set<std::string> folders{}, files{};
  std::set<std::string> problems{};  // those that have no tests
};

// By reason and top folder. A reason that many folders share gets one line.
std::map<std::pair<std::string, std::string>, SkippedGroup> skipped_groups(
    const std::vector<submission::SkippedFile>& skipped) {
  constexpr std::size_t kMostFolders = 8;
  const auto kind_of = [](const submission::SkippedFile& each) {
    return each.reason.ends_with(kHasNoTests) ? kHasNoTests : each.reason;
  };
  const auto top_of = [](const std::string& file) {
    return contains(file, "/") ? file.substr(0, file.find('/') + 1) : "./";
  };
  std::map<std::string, std::set<std::string>> folders;
  for (const auto& each : skipped) folders[kind_of(each)].insert(top_of(each.file));
  std::map<std::pair<std::string, std::string>, SkippedGroup> groups;
  for (const auto& each : skipped) {
    const std::string kind = kind_of(each);
    auto& group = groups[{folders[kind].size() > kMostFolders ? "" : top_of(each.file), kind}];
    group.folders.insert(top_of(each.file));
    group.files.insert(each.file);
    if (kind == kHasNoTests)
      group.problems.insert(each.reason.substr(0, each.reason.size() - kind.size()));
  }
  return groups;
}

std::string repo_skipped_text(const std::vector<submission::SkippedFile>& skipped,
                              const Style& style) {
  constexpr std::size_t kMostListed = 10, kMostGroups = 20;
  if (skipped.empty()) return {};
  const auto line = [&](const std::string& place, const std::string& reason) {
    return fmt::format("  {}: {}\n", printable(place), style.faint(printable(reason)));
  };
  auto text = fmt::format("Skipped {}", count_of(skipped.size(), "file"));
  if (skipped.size() <= kMostListed) {
    text += ":\n";
    for (const auto& each : skipped) text += line(each.file, each.reason);
    return text;
  }
  text += ", which --json lists:\n";
  std::size_t lines = 0, left = skipped.size();
  for (const auto& [key, group] : skipped_groups(skipped)) {
    if (++lines > kMostGroups) return text + fmt::format("  and {} more\n", left);
    left -= group.files.size();
    text += line(
        group.files.size() == 1 ? *group.files.begin()
                                : fmt::format("{} in {}", count_of(group.files.size(), "file"),
                                              first_three(group.folders)),
        first_three(group.problems) + (group.problems.size() > 1 ? " have no tests" : key.second));
  }
  return text;
}

std::string compiled_tally(const std::vector<CompiledSource>& compiled) {
  const auto failing = std::ranges::count_if(compiled, [](const CompiledSource& source) {
    return source.outcome != CheckedSolution::Outcome::Passed;
  });
  return count_of(compiled.size(), "source") + " without tests only compiled" +
         (failing > 0 ? fmt::format(", {} with errors", failing) : "");
}

std::string why_nothing_was_checked(const RepoResults& results) {
  // The first shard gets the first solution, so only it can tell that there are none at all.
  if (results.shard.number > 1) {
    return fmt::format("Shard {}/{} has no solution to check", results.shard.number,
                       results.shard.count);
  }
  if (results.since.empty()) return "No solution was checked";
  return results.skipped.empty() ? "Nothing to check: this change touches no solution"
                                 : "Nothing to check: this change touches no solution of a known "
                                   "problem";
}

}  // namespace

std::string solution_headline(const CheckedSolution& solution) {
  const auto& result = solution.result;
  auto text = judge::verdict_text(result.verdict, Style{});
  const auto* failed = result.verdict == Verdict::JudgeError ? judge::first_judge_error(result)
                                                             : result.first_failure();
  if (!solution.stress_input.empty()) {
    text += " on a generated input";
  } else if (failed != nullptr) {
    text += " on test " + printable(failed->name);
  }
  if (!solution.expected) return text;
  if (*solution.expected == result.verdict) return text + ", as expected";
  return text + fmt::format(", but {} is expected", code_of(*solution.expected));
}

std::string solution_detail(const CheckedSolution& solution, bool excerpts) {
  constexpr std::size_t kInputLines = 12;
  const auto& result = solution.result;
  const Style plain;
  auto text = indented(result.message, "  ") + indented(solution.note, "  ");
  const bool shows_run = excerpts && result.failure && result.verdict != Verdict::JudgeError;
  if (!solution.stress_input.empty()) {
    text += judge::excerpt_text("Input:", excerpt_of(solution.stress_input, kInputLines), plain);
  } else if (shows_run) {
    text += judge::excerpt_text("Input:", result.failure->input, plain);
  }
  if (shows_run) text += judge::outputs_text(*result.failure, true, plain);
  return printable(text + judge::advice_text(result, plain), true);
}

std::string repo_tally(const RepoResults& results) {
  using Outcome = CheckedSolution::Outcome;
  const auto errors = static_cast<std::size_t>(
      std::count_if(results.notices.begin(), results.notices.end(),
                    [](const auto& notice) { return notice.level == RepoNotice::Level::Error; }));
  const auto failing = errors == 0 ? "" : "; the check fails for " + count_of(errors, "error");
  const auto compiled = results.compiled.empty() ? "" : "; " + compiled_tally(results.compiled);
  if (results.solutions.empty())
    return (compiled.empty() ? why_nothing_was_checked(results) : "No solution was judged") +
           compiled + failing;

  Strings counts;
  const auto add = [&](Outcome outcome, const char* label) {
    const auto count = std::count_if(results.solutions.begin(), results.solutions.end(),
                                     [&](const auto& each) { return each.outcome == outcome; });
    if (count > 0) counts.push_back(fmt::format("{} {}", count, label));
  };
  add(Outcome::Passed, "passed");
  add(Outcome::Failed, "failed");
  add(Outcome::Warned, "with a warning");
  add(Outcome::JudgeError, "could not be judged");
  const auto& shard = results.shard;
  return fmt::format(
      "{} checked{} in {}: {}{}", count_of(results.solutions.size(), "solution"),
      shard.count > 1 ? fmt::format(" by shard {}/{}", shard.number, shard.count) : "",
      to_string(results.elapsed), join(counts, ", "), compiled + failing);
}

std::string repo_text(const RepoResults& results, const Style& style) {
  using Outcome = CheckedSolution::Outcome;
  auto text = repo_skipped_text(results.skipped, style);
  for (const auto& notice : results.notices) text += repo_notice_text(notice, style);
  // Failures come last, because people read a log from its end.
  for (const auto outcome : {Outcome::Warned, Outcome::JudgeError, Outcome::Failed}) {
    for (const auto& solution : results.solutions) {
      if (solution.outcome != outcome) continue;
      const auto headline = solution_headline(solution);
      text += fmt::format("{}{}: {}\n{}",
                          outcome == Outcome::Warned ? style.notice("Warning:") + " " : "",
                          style.bold(printable(solution.result.file)),
                          outcome == Outcome::Failed ? style.bad(headline) : style.notice(headline),
                          solution_detail(solution, false));
    }
  }
  return text + repo_tally(results) + "\n";
}

}  // namespace grader::ci
