#include "judge/single_run.hpp"

#include "judge/judge.hpp"
#include "judge/problem_checks.hpp"
#include "judge/referee.hpp"
#include "problem/solution_run.hpp"

namespace grader {

Case case_of(const Problem& problem, std::string_view input, const SingleRunResult& result) {
  if (!result.expected && problem.has_judging_program()) return {input, ""};
  return {input, result.answer()};
}

SingleRunResult run_once(Pipeline& pipeline, const Problem& problem, const Source& source,
                         const Source* reference, std::string_view input) {
  std::vector<Pipeline::Order> orders{{&source}};
  if (reference != nullptr) orders.push_back({reference});
  auto outcomes = pipeline.build_all(orders);
  SingleRunResult result{.submission = unbuilt_result(source, outcomes.front())};
  const auto& program = outcomes.front().build.program;
  if (!program) return result;
  result.is_judged_by_program = problem.has_judging_program();

  Sandbox& sandbox = pipeline.workers().alone();
  if (reference != nullptr) {
    result.expected = as_test_data(run_reference(require_tool(outcomes.back(), *reference), problem,
                                                 problem.setup, sandbox, input),
                                   problem.check);
  }
  const Case test = case_of(problem, input, result);
  auto& submission = result.submission;
  submission.limits = limits_for(*source.language, problem);
  const Referee referee(pipeline, problem);
  require_room_for_answer(problem, referee, sandbox, test, "this input");
  auto trial = referee.try_alone(*program, sandbox, test, submission.limits);
  submission.verdict = trial.decision.verdict;
  submission.message = trial.decision.message;
  submission.tests = {trial.result("input")};
  if (submission.verdict != Verdict::Accepted) {
    submission.failure = detail_of(trial, test, source);
    submission.hints = submission.failure->hints;
  } else {
    submission.hints = near_limit_notes(submission);
  }
  excuse_if_runtime_is_broken(pipeline, *source.language, submission);
  result.output = std::move(trial.run.output);
  result.errors = std::move(trial.run.evidence.errors);
  return result;
}

}  // namespace grader
