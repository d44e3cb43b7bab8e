#include "judge/single_run.hpp"

#include "judge/judge.hpp"
#include "judge/problem_checks.hpp"
#include "judge/test_runner.hpp"
#include "problem/solution_run.hpp"

namespace grader::judge {

Case case_of(const problem::ProblemSpec& problem, std::string_view input,
             const SingleRunResult& result) {
  if (!result.expected && problem.has_judging_program()) return {input, ""};
  return {input, result.answer()};
}

SingleRunResult run_once(engine::Job& job, const problem::ProblemSpec& problem,
                         const engine::Source& source, const engine::Source* reference,
                         std::string_view input,
                         const decltype(engine::RunHooks::on_output)& on_output) {
  std::vector<engine::Job::Order> orders{{&source}};
  if (reference != nullptr) orders.push_back({reference});
  auto outcomes = job.build_all(orders);
  SingleRunResult result{.submission = unbuilt_result(source, outcomes.front())};
  const auto& program = outcomes.front().build.program;
  if (!program) return result;
  result.is_judged_by_program = problem.has_judging_program();

  engine::Sandbox& sandbox = job.sandbox();
  if (reference != nullptr) {
    result.expected = problem::as_test_data(
        problem::run_reference(engine::require_tool(outcomes.back(), *reference), problem,
                               problem.setup, sandbox, input),
        problem.check);
  }
  const Case test = case_of(problem, input, result);
  auto& submission = result.submission;
  submission.limits = limits_for(*source.language, problem);
  const TestRunner runner(job, problem);
  require_room_for_answer(problem, runner, sandbox, test, "this input");
  auto tested =
      runner.run(*program, sandbox, test,
                 {.limits = submission.limits, .keeps_errors = true, .on_output = on_output});
  submission.verdict = tested.decision.verdict;
  submission.message = tested.decision.message;
  submission.tests = {tested.result("input")};
  if (submission.verdict != Verdict::Accepted) {
    submission.failure = detail_of(tested, test, source);
    submission.hints = submission.failure->hints;
  } else {
    submission.hints = near_limit_notes(submission);
  }
  excuse_if_runtime_is_broken(job, *source.language, submission);
  result.output = std::move(tested.run.output);
  result.errors = std::move(tested.run.stats.errors);
  result.whole_errors = std::move(tested.run.errors);
  return result;
}

}  // namespace grader::judge
