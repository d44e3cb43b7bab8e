#include "problem/solutions.hpp"

#include <algorithm>

#include <fmt/format.h>
#include "base/error.hpp"
#include "base/warning.hpp"
#include "problem/formats/kattis/expected_results.hpp"
#include "problem/formats/kattis/submission_rules.hpp"
#include "problem/tools.hpp"
#include "submission/load.hpp"
#include "submission/source_folder.hpp"

namespace grader::problem {
namespace {

// What lies beside solutions without being one.
bool is_no_program(const fs::path& path, const engine::Languages& languages) {
  if (is_folder(path)) {
    const auto files = submission::files_below(path);
    return std::all_of(files.begin(), files.end(),
                       [&](const fs::path& file) { return is_no_program(path / file, languages); });
  }
  if (languages.of_file(path) != nullptr) return false;
  const auto& all = languages.all();
  return std::any_of(all.begin(), all.end(),
                     [&](const engine::Language& language) { return language.is_header(path); }) ||
         contains({"",      ".md",  ".txt", ".tex",  ".pdf",  ".html", ".rst", ".png",  ".jpg",
                   ".jpeg", ".gif", ".svg", ".yaml", ".yml",  ".json", ".in",  ".ans",  ".out",
                   ".o",    ".exe", ".pyc", ".bak",  ".orig", ".docx", ".hwp", ".class"},
                  lower(path.extension().native()));
}

bool is_in_known_language(const fs::path& path, const engine::Languages& languages) {
  const auto files = is_folder(path) ? submission::files_below(path) : std::vector{path};
  return std::any_of(files.begin(), files.end(),
                     [&](const fs::path& file) { return languages.of_file(file) != nullptr; });
}

std::optional<Expectation> stated_expectation(const engine::Source& source) {
  const auto comment = expect_comment_in(source.files.front().text);
  if (!comment) return std::nullopt;
  const auto place = fmt::format("{}:{}", source.path, comment->line);
  if (comment->verdicts.empty())
    throw InputError(place + ": no verdict follows `expect:`; write AC, WA, TLE, MLE, OLE or RE");
  return ending_in(comment->verdicts, place);
}

class SolutionFinder {
 public:
  SolutionFinder(const ProblemSpec& problem, const engine::Languages& languages,
                 const std::vector<fs::path>& include_path)
      : problem_(problem), languages_(languages), options_(tool_options(problem, include_path)) {}

  KnownSolutions as_listed() {
    for (const auto& [file, expectation, language] : problem_.listed_solutions) {
      auto options = options_;
      if (!language.empty()) options.language = &languages_.named(language);
      if (auto source = load(file, options))
        known_.solutions.push_back({std::move(*source), {expectation}});
    }
    return std::move(known_);
  }

  KnownSolutions in_workspace() {
    for (const auto& path : programs_in(problem_.solutions)) {
      if (lower(path.filename().native()) != "wrong") {
        add_from_workspace(path, false);
        continue;
      }
      for (const auto& wrong : programs_in(path)) add_from_workspace(wrong, true);
    }
    return std::move(known_);
  }

  KnownSolutions in_package() {
    SubmissionRules rules(problem_);
    for (const auto& folder : programs_in(problem_.root / "submissions")) {
      if (!is_folder(folder)) add_from_package(folder, {});
      for (const auto& path : programs_in(folder)) {
        const auto name = folder.filename() / path.filename();
        add_from_package(path, rules.of(name, is_folder(path) ? submission::files_below(path)
                                                              : std::vector<fs::path>()));
      }
    }
    for (const auto& glob : rules.unmatched_globs()) {
      warn(fmt::format("submissions.yaml: {} matches no submission", quote(glob)),
           "name a path below submissions/");
    }
    return std::move(known_);
  }

 private:
  std::vector<fs::path> programs_in(const fs::path& folder) const {
    if (!is_folder(folder)) return {};
    auto paths = list_folder(folder);
    std::erase_if(paths, [&](const fs::path& path) {
      // A package's submissions.yaml may give a language to a file of any name.
      const bool may_be_named = problem_.package && folder.filename() != "submissions";
      return path == problem_.statement || path.filename().native().starts_with('-') ||
             (!may_be_named && !(problem_.package && is_folder(path)) &&
              is_no_program(path, languages_));
    });
    return paths;
  }

  void leave_out(const fs::path& path, const std::string& reason, bool is_broken = false) {
    known_.left_out.push_back({path, reason, is_broken});
  }

  std::optional<engine::Source> load(const fs::path& path,
                                     const submission::SourceOptions& options) {
    if (options.language == nullptr && !is_in_known_language(path, languages_)) {
      leave_out(path, "its language is unknown; add it to config/languages.yaml");
      return std::nullopt;
    }
    try {
      return submission::load_source(path, languages_, options);
    } catch (const InputError& error) {
      leave_out(path, error.what(), true);
      return std::nullopt;
    }
  }

  void add_from_workspace(const fs::path& path, bool is_wrong) {
    auto source = load(path, options_);
    if (!source) return;
    auto expectation = stated_expectation(*source);
    if (!expectation && is_wrong) {
      expectation = {.origin = "its place in wrong/", .first = any_failure()};
    }
    known_.solutions.push_back(
        expectation ? Solution{std::move(*source), {std::move(*expectation)}}
                    : correct_solution(std::move(*source), "its place outside wrong/"));
  }

  void add_from_package(const fs::path& path, SubmissionRules::Demands demands) {
    if (demands.language.empty() && is_no_program(path, languages_)) return;
    if (auto tagged = kattis::tagged_expectation(path)) demands.expectations = {std::move(*tagged)};
    if (demands.expectations.empty()) {
      leave_out(path, "the format expects nothing of its folder; move it, as to wrong_answer/");
      return;
    }
    auto options = options_;
    options.entry = demands.entrypoint;
    auto& language = options.language;
    if (!demands.language.empty()) {
      const auto name = demands.language == "python3" ? "python" : demands.language;
      for (const auto& each : languages_.all()) {
        if (each.name == name) language = &each;
      }
      if (language == nullptr) {
        leave_out(path, fmt::format("its language, {}, is unknown; add it to config/languages.yaml",
                                    quote(name)));
        return;
      }
    }
    auto source = load(path, options);
    if (!source) return;
    const std::string_view text = source->files.front().text;
    if (text.starts_with("#!") && contains(text.substr(0, text.find('\n')), "python2")) {
      leave_out(path, "it is in Python 2, which is not supported");
      return;
    }
    known_.solutions.push_back({std::move(*source), std::move(demands.expectations)});
  }

  const ProblemSpec& problem_;
  const engine::Languages& languages_;
  const submission::SourceOptions options_;
  KnownSolutions known_;
};

}  // namespace

bool Solution::is_correct() const {
  return std::any_of(expectations.begin(), expectations.end(), [](const Expectation& each) {
    return each.tests.empty() && each.permitted == Verdicts{Verdict::Accepted};
  });
}

Solution correct_solution(engine::Source source, const std::string& origin) {
  return {std::move(source), {all_accepted(origin)}};
}

KnownSolutions known_solutions(const ProblemSpec& problem, const engine::Languages& languages,
                               const std::vector<fs::path>& include_path) {
  SolutionFinder finder(problem, languages, include_path);
  if (problem.package) return finder.in_package();
  return problem.root.empty() ? finder.in_workspace() : finder.as_listed();
}

std::string shown_path(const ProblemSpec& problem, const std::string& text) {
  if (problem.root.empty()) return text;
  const auto& root = problem.root.native();
  auto shown = text;
  // A validator whose constants were replaced runs from a copy, which is not the file to fix.
  if (const auto& storage = problem.storage)
    shown = replace_all(shown, (real_path(storage->path()) / "constants").native(), root);
  return is_folder(problem.location) ? shown : replace_all(shown, root, problem.location.native());
}

}  // namespace grader::problem
