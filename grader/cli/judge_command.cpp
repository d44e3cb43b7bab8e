#include <fmt/format.h>

#include "cli/command_json.hpp"
#include "cli/judging.hpp"
#include "cli/own_problem.hpp"
#include "judge/output/judge_text.hpp"

namespace grader::cli {
namespace {

// One problem, and the sources to judge on it.
struct Batch {
  problem::ProblemSpec problem;
  std::vector<engine::Source> sources{};
};

std::vector<Batch> batches_in(Session& session) {
  const auto& arguments = session.arguments;
  const auto& first = arguments.at("PROBLEM");
  auto paths = arguments.all("SOURCE");
  // `judge my.cpp castle` has the two the wrong way round.
  const bool is_named =
      !is_source_file(session, first) ||
      !std::ranges::all_of(paths, [&](const auto& path) { return is_source_file(session, path); });
  if (!is_named) paths.insert(paths.begin(), first);
  if (paths.empty()) throw InputError("SOURCE is missing; for example: grader judge castle my.cpp");
  std::vector<Batch> batches;
  for (const auto& path : paths) {
    session.use_own_setup(path);
    if (!is_named || batches.empty())
      batches.push_back({is_named ? session.problem(first) : own_problem(session, path)});
    batches.back().sources.push_back(session.submission(path));
  }
  return batches;
}

ExitCode run_judge(Session& session) {
  const bool is_full = session.arguments.has("--full");
  const bool all_tests = is_full || session.arguments.has("--all-tests");
  auto batches = batches_in(session);
  const bool is_alone = batches.size() == 1 && batches.front().sources.size() == 1;
  std::vector<problem::ProblemSummary> problems;
  std::vector<judge::SubmissionResult> results;
  std::string text;
  for (auto& [problem, sources] : batches) {
    std::deque<judge::TestViews> views;
    while (is_full && !session.json && views.size() < sources.size())
      views.emplace_back(true, session.style);
    auto judged =
        judge_sources(session, problem, sources,
                      all_tests ? judge::StopRule::Never : judge::StopRule::FirstFailure, views);
    text += judge::judged_heading(problems.emplace_back(problem.summary()), judged, session.style);
    for (std::size_t i = 0; i < judged.size(); ++i) {
      auto& result = results.emplace_back(std::move(judged[i]));
      if (!views.empty()) {
        text += views[i].text(result);
        result.failure.reset();
      }
      text += judge::submission_text(result, all_tests, session.style) +
              (is_alone || result.verdict == Verdict::Accepted ? "" : "\n");
    }
  }
  if (!is_alone)
    text += fmt::format(
        "{} of {} accepted\n",
        std::ranges::count(results, Verdict::Accepted, &judge::SubmissionResult::verdict),
        results.size());
  session.print(session.json ? judge_json(problems, results) : text);
  return exit_code_for(results);
}

}  // namespace

Command judge_command() {
  using enum Parameter::Kind;
  return {"judge", "Judge submissions on a problem's tests", "grader judge castle my.cpp",
          with_own_parameters(
              {{Positional, "PROBLEM", "",
                "A problem or a folder of tests; leave it out to use the tests beside the source"},
               {OptionalPositionals, "SOURCE", "",
                "Each a submission: a source file, or a folder of them"},
               {Flag, "--all-tests", "", "Go on after the first failure"},
               full_parameter(),
               collection_parameter()}),
          run_judge};
}

}  // namespace grader::cli
