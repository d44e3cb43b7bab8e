#include "cli/command_json.hpp"
#include "cli/session.hpp"
#include "judge/explain.hpp"
#include "judge/judge.hpp"
#include "judge/output/judge_text.hpp"
#include "judge/time_limit.hpp"

namespace grader::cli {
namespace {

ExitCode run_judge(Session& session) {
  auto problem = session.problem(session.arguments.at("PROBLEM"));
  std::vector<engine::Source> sources;
  for (const auto& path : session.arguments.all("SOURCE"))
    sources.push_back(session.submission(path));
  const bool all_tests = session.arguments.has("--all-tests");
  problem = judge::with_time_limit(session.job(), std::move(problem));
  std::vector<judge::SubmissionResult> results;
  try {
    const judge::PreparedProblem prepared(session.job(), problem);
    results =
        judge::judge(session.job(), prepared, sources,
                     {.stop = all_tests ? judge::StopRule::Never : judge::StopRule::FirstFailure});
    for (std::size_t i = 0; session.arguments.has("--explain") && i < sources.size(); ++i) {
      judge::explain(session.job(), prepared, sources[i], results[i]);
    }
  } catch (const JudgeError& error) {
    results.clear();
    for (const auto& source : sources)
      results.push_back(judge::judge_error_result(problem, source, error));
  }
  session.print(session.json
                    ? judge_json(problem.summary(), results)
                    : judge::judge_text(problem.summary(), results, all_tests, session.style));
  return exit_code_for(results);
}

}  // namespace

Command judge_command() {
  using enum Parameter::Kind;
  return {"judge", "Judge submissions on a problem's tests", "grader judge castle my.cpp",
          with_run_parameters(
              {{Positional, "PROBLEM", "",
                "A problem's name or alias, a package, or a folder of tests"},
               {Positionals, "SOURCE", "", "Each a submission: a source file, or a folder of them"},
               {Flag, "--all-tests", "", "Go on after the first failure"},
               collection_parameter()}),
          run_judge};
}

}  // namespace grader::cli
