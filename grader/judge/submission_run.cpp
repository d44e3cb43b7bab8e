#include "judge/submission_run.hpp"

#include "engine/language/diagnostics.hpp"
#include "judge/lost_tests.hpp"
#include "judge/scoring.hpp"

namespace grader::judge {

SubmissionRun::SubmissionRun(const problem::ProblemSpec& problem, const JudgeRequest& request)
    : problem_(problem),
      request_(request),
      policy_(request.policy),
      stop_(problem.goes_on_after_failure() && policy_.stop != StopRule::LostTests ? StopRule::Never
                                                                                   : policy_.stop),
      limits_(limits_for(*request.source.language, problem)),
      slots_(problem.tests.size()) {
  for (const auto test : policy_.order) slots_[test].is_ordered = true;
  for (std::size_t test = 0; policy_.known && test < slots_.size(); ++test) {
    if (auto result = policy_.known(test)) record(test, std::move(*result));
  }
}

std::vector<std::size_t> SubmissionRun::open_tests() const {
  auto tests = policy_.order;
  for (std::size_t test = 0; test < slots_.size(); ++test) {
    if (!slots_[test].is_ordered) tests.push_back(test);
  }
  std::erase_if(tests, [&](std::size_t test) { return slots_[test].result || is_unwanted(test); });
  return tests;
}

bool SubmissionRun::is_skipped(std::size_t test) const {
  const bool has_given_up =
      policy_.gives_up && !policy_.order.empty() && ordered_timeouts_ == policy_.order.size();
  return slots_[test].is_lost || slots_[test].is_after_break ||
         (has_given_up && !slots_[test].is_ordered);
}

void SubmissionRun::record(std::size_t test, TestResult result) {
  const bool timed_out = result.ran && result.verdict == Verdict::TimeLimit;
  if (timed_out && slots_[test].is_ordered) ++ordered_timeouts_;
  if (timed_out && stop_ == StopRule::LostTests) {
    for (const auto lost : tests_lost_with(problem_, test)) {
      if (!problem_.is_sample(problem_.tests[lost])) slots_[lost].is_lost = true;
    }
  }
  // Partial credit leaves more to be earned.
  const bool failed =
      result.ran && result.verdict != Verdict::Accepted && result.earned_share() == 0;
  if (failed && policy_.stop == StopRule::FirstFailure && problem_.goes_on_after_failure()) {
    for (const auto later : tests_after_break(*problem_.scoring, test))
      slots_[later].is_after_break = true;
  }
  if ((stop_ == StopRule::FirstFailure && failed) || (stop_ == StopRule::FirstTimeout && timed_out))
    stopped_at_ = std::min<std::size_t>(stopped_at_, test);
  result.name = problem_.tests[test].name;
  result.group = problem_.groups[problem_.tests[test].group].name;
  slots_[test].result = std::move(result);
}

void SubmissionRun::run(std::size_t test, const TestRunner& runner, engine::Sandbox& sandbox) {
  RunPlan plan{.limits = limits_, .cancelled = [&] { return is_unwanted(test); }};
  if (is_unwanted(test) || (policy_.plan && !policy_.plan(test, plan))) return;
  std::optional<TestData> data;
  TestRun tested;
  try {
    const Case given = data.emplace(problem_.tests[test], problem_).as_case();
    const auto* build = request_.builds.empty() ? nullptr : &request_.builds[given.setup->build()];
    if (build != nullptr && !build->program) {
      const auto error = engine::first_error_in(build->message);
      tested.decision = {Verdict::CompileError,
                         "it does not compile with this file of tests: " +
                             printable(cut(error ? error->headline : build->message, 400))};
    } else {
      tested =
          runner.run(build != nullptr ? *build->program : *request_.program, sandbox, given, plan);
    }
  } catch (const HostError& error) {
    tested = {.decision = {Verdict::JudgeError, printable(error.what())}, .host_error = error};
  } catch (const JudgeError& error) {
    tested.decision = {Verdict::JudgeError, printable(error.what())};
  }
  if (tested.was_cancelled()) return;

  {
    const std::lock_guard lock(mutex_);
    record(test, tested.result(""));
    const Verdict verdict = tested.decision.verdict;
    const bool is_earliest = details_.empty() || test < details_.begin()->first;
    if (is_earliest && verdict != Verdict::Accepted && verdict != Verdict::JudgeError &&
        verdict != Verdict::CompileError) {
      auto& detail = details_[test] = detail_of(tested, data->as_case(), request_.source);
      detail.input_file = problem_.tests[test].input;
    }
  }
  if (request_.events.on_test) request_.events.on_test(test, *slots_[test].result, tested);
}

SubmissionResult SubmissionRun::result(const GroupGrader& custom) {
  const engine::Source& source = request_.source;
  SubmissionResult result{
      .file = source.path, .language = source.language->name, .limits = limits_};
  for (std::size_t test = 0; test < slots_.size() && !is_after_stop(test); ++test) {
    if (is_skipped(test) || !slots_[test].result) {
      const TestResult* cause = slots_[test].is_after_break ? result.first_failure() : nullptr;
      record(test, {.verdict = cause != nullptr ? cause->verdict : Verdict::TimeLimit,
                    .message = "not run",
                    .ran = false});
    }
    result.tests.push_back(std::move(*slots_[test].result));
  }
  if (const TestResult* failed = result.first_failure()) {
    const auto detail = details_.find(failed - result.tests.data());
    if (detail != details_.end() && failed->ran) result.failure = std::move(detail->second);
  }
  score(problem_, result, custom);
  if (result.failure && result.verdict != Verdict::JudgeError) result.hints = result.failure->hints;
  if (result.verdict == Verdict::Accepted) result.hints = near_limit_notes(result);
  return result;
}

}  // namespace grader::judge
