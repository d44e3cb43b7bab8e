#include "cli/own_problem.hpp"

#include <fmt/format.h>

#include "ci/filing.hpp"
#include "engine/language/outline.hpp"
#include "problem/formats/beside.hpp"
#include "problem/formats/package.hpp"
#include "problem/naming.hpp"

namespace grader::cli {
namespace {

// Folders further up, such as the home folder, say nothing of the problem.
std::string telling_path(const fs::path& source) {
  const auto folder = real_path(source.parent_path());
  const auto repository = submission::repository_of(folder);
  const auto top = repository.empty() ? folder.parent_path().parent_path() : repository;
  return (folder / source.filename()).lexically_relative(top.parent_path());
}

// A package that holds the source, or a folder of tests with rules of its own. Its tests must not
// be taken without its checker and limits. Empty if there is none.
fs::path folder_with_rules(const fs::path& source, const problem::Practice& practice) {
  if (practice.is_declared) return {};
  constexpr int kLevels = 3;  // as in submissions/accepted/a.cpp
  auto folder = real_path(source.parent_path());
  if (is_file(folder / "init.yml")) return folder;
  for (int level = 0; level < kLevels; ++level, folder = folder.parent_path()) {
    if (problem::is_package(folder)) return folder;
  }
  const auto& tests = practice.problem.place_to_save->folder;
  const bool is_apart = is_folder(tests) && problem::is_test_folder(tests.filename().native());
  return is_apart && (is_file(tests / "init.yml") || problem::unread_rules_in(tests)) ? tests : "";
}

}  // namespace

bool is_source_file(Session& session, const std::string& word) {
  if (is_folder(word)) return false;
  if (session.languages().of_file(word) != nullptr)
    return !contains(word, "://") && !session.workspace().file_of(word);
  return session.arguments.has("--language") && is_file(word) && !session.arguments.has("SOURCE");
}

problem::Practice practice_of(Session& session, const std::string& source) {
  return problem::practice_of(source, session.languages(), session.overrides());
}

std::optional<problem::ProblemSpec> problem_named_by(Session& session, const std::string& source) {
  const auto path = telling_path(source);
  const engine::Language* language = session.languages().of_file(source);
  const auto heading =
      language != nullptr ? engine::outline_file(real_path(source), *language).heading : "";
  const auto filing = ci::Filings().of(path, heading);
  if (!filing.is_elsewhere()) {
    if (!filing.number.empty() && session.workspace().file_of(filing.number))
      return session.problem(filing.number);
    std::vector<problem::ProblemSummary> known;
    for (const auto& each : session.workspace().problems()) known.push_back(each.summary());
    const auto named = problem::ProblemNames(known).of_path(path).problem;
    if (named && !filing.is_declared) return session.problem(known[*named].name);
  }
  const problem::Collections collections(session.collections());
  const auto* listed = ci::listed_for(filing, collections);
  if (listed == nullptr) return std::nullopt;
  return session.adopt(listed->load(problem::FolderOptions::from(session.overrides())));
}

problem::ProblemSpec own_problem(Session& session, const std::string& source, bool may_lack_tests) {
  session.submission(source);  // a missing source is the better thing to be told
  auto practice = practice_of(session, source);
  if (const auto folder = folder_with_rules(source, practice); !folder.empty())
    return session.problem(fs::absolute(folder));
  if (!practice.problem.tests.empty()) return session.adopt(std::move(practice.problem));
  if (auto named = practice.is_declared ? std::nullopt : problem_named_by(session, source))
    return std::move(*named);
  if (may_lack_tests) return session.adopt(std::move(practice.problem));
  const auto word = shell_word(source);
  if (!practice.why_not.empty()) {
    throw InputError(fmt::format("{}: {}, as {}-1.in, or name their folder: grader judge FOLDER {}",
                                 source, practice.why_not, fs::path(source).stem().native(), word));
  }
  throw InputError(
      source + ": there are no tests beside it, and its path names no known problem",
      fmt::format(
          "paste a test with `grader add {0}`, or name the problem: grader judge PROBLEM {0}",
          word));
}

}  // namespace grader::cli
