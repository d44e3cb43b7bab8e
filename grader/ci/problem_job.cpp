#include "ci/problem_job.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/interrupt.hpp"
#include "ci/loading.hpp"
#include "judge/explain.hpp"
#include "judge/judge.hpp"
#include "judge/judge_error.hpp"
#include "judge/new_tests.hpp"
#include "judge/time_limit.hpp"
#include "problem/saved_tests.hpp"
#include "stress/stress.hpp"

namespace grader::ci {
namespace {

// Empty unless the judge failed on a test after the program had failed another.
std::string failure_before_judge_error(const judge::SubmissionResult& result) {
  const judge::TestResult* first = result.first_failure();
  if (judge::first_judge_error(result) == nullptr || first->verdict == Verdict::JudgeError)
    return {};
  return fmt::format("before that, it got {} on test {}", code_of(first->verdict),
                     printable(first->name));
}

class ProblemChecker {
 public:
  ProblemChecker(ProblemJob& problem_job, engine::Job& job, const Revisions& revisions,
                 const CheckOptions& options, RepoResults& results)
      : problem_job_(problem_job),
        problem_(problem_job.problem),
        job_(job),
        revisions_(revisions),
        options_(options),
        results_(results),
        old_tests_(problem_.tests.size()) {}

  void run() {
    try {
      if (!problem_job_.solutions.empty()) problem_ = judge::with_time_limit(job_, problem_);
      for (const auto& successor : problem_job_.successors) {
        for (const auto& test : tests_added(problem_, successor)) add(test);
        for (const auto& [one, other] : contradictions_in(successor)) {
          results_.notices.push_back(
              {RepoNotice::Level::Error, shown(other->answer.native()), "faulty test",
               printable(shown(one->answer.native())) +
                   " gives another answer to the same input; fix or remove one"});
        }
      }
    } catch (const JudgeError& error) {
      fault_ = error.what();
    }
    const auto& all = problem_job_.solutions;
    for (std::size_t first = 0; first < all.size(); first += kSolutionsAtOnce) {
      judge_batch(first, std::min(all.size(), first + kSolutionsAtOnce));
    }
    if (all.empty()) {
      if (fault_.empty()) return;
      results_.notices.push_back(
          {RepoNotice::Level::Error, "", "faulty tests", printable(shown(fault_), true)});
      return;
    }
    auto summary = problem_.summary();
    for (auto* path :
         {&summary.location, &summary.statement, &summary.checker, &summary.interactor}) {
      *path = shown(*path);
    }
    results_.problems.push_back(std::move(summary));
  }

 private:
  std::string shown(std::string_view text) const {
    return revisions_.head.tree().shown(revisions_.base.tree().shown(text));
  }

  // The base revision's validator and reference, where it has them, vouch for a new test.
  void add(problem::Test test) {
    const auto file =
        shown(test.generator ? test.generator->program.native() : test.input.native());
    try {
      if (test.answer.empty() && problem_.needs_stored_answers()) {
        results_.notices.push_back({RepoNotice::Level::Warning, file, "test not used",
                                    "it has no answer, and the base revision has no reference"});
        return;
      }
      if (!test.generator) {
        judge::NewCase given{
            std::string(
                problem::read_test_file(test.input, problem_.check, problem_.encoding).view()),
            {}};
        if (!test.answer.empty())
          given.answer =
              problem::read_test_file(test.answer, problem_.check, problem_.encoding).view();
        // A package's solution does not outrank its tests.
        auto rules = problem_;
        if (rules.reference_is_submission) rules.reference.clear();
        judge::validate_case(job_, rules, std::move(given), file);
      }
    } catch (const InputError& error) {
      results_.notices.push_back(
          {RepoNotice::Level::Error, file, "faulty test", printable(shown(error.cause()))});
      return;
    }
    problem::append_test(problem_, test, "new/" + test.name);
  }

  judge::SubmissionResult unjudged(const Solution& solution, Verdict verdict,
                                   std::string_view why) const {
    return {.problem = problem_.name,
            .language = solution.language->name,
            .verdict = verdict,
            .message = printable(why, true),
            .limits = problem_.limits,
            .test_count = problem_.tests.size()};
  }

  engine::Source load(const Solution& solution) const {
    return load_solution(solution, job_.languages(), options_.language,
                         {.include_path = include_path_of(*problem_job_.target.rules),
                          .encoding = problem_.encoding,
                          .own = problem_job_.target.rules->setup()});
  }

  void judge_batch(std::size_t first, std::size_t end) {
    std::vector<const Solution*> loaded;
    std::vector<engine::Source> sources;
    for (auto i = first; i < end; ++i) {
      const Solution& solution = *problem_job_.solutions[i];
      try {
        sources.push_back(load(solution));
        loaded.push_back(&solution);
      } catch (const InputError& error) {
        record(solution, settle(solution, unjudged(solution, Verdict::CompileError, error.what())));
      }
    }
    std::vector<judge::SubmissionResult> judged;
    try {
      if (fault_.empty() && !prepared_) prepared_.emplace(job_, problem_);
      // The score is that of `grade`, but no time is spent on a program that has timed out once.
      if (fault_.empty())
        judged = judge::judge(job_, *prepared_, sources, {.stop = judge::StopRule::FirstTimeout});
    } catch (const JudgeError& error) {
      fault_ = error.what();
    } catch (const InputError& error) {
      throw InputError(shown(error.what()));
    }
    for (std::size_t i = 0; i < loaded.size(); ++i) {
      const Solution& solution = *loaded[i];
      auto checked = settle(
          solution, fault_.empty() ? judged[i] : unjudged(solution, Verdict::JudgeError, fault_));
      examine(solution, sources[i], checked);
      record(solution, std::move(checked));
    }
  }

  bool fails_only_new_tests(const judge::SubmissionResult& result) const {
    const judge::TestResult* failed = result.first_failure();
    if (failed == nullptr) return false;
    return std::any_of(problem_.tests.begin() + static_cast<std::ptrdiff_t>(old_tests_),
                       problem_.tests.end(),
                       [&](const problem::Test& test) { return test.name == failed->name; });
  }

  // Why a solution that its own judge accepted may fail here.
  std::string caveat(Verdict verdict) const {
    if (verdict == Verdict::CompileError) return {};
    if (problem_.tests_are_unofficial)
      return std::string("these tests are a collection's, not the original judge's") +
             (verdict == Verdict::WrongAnswer && !problem_.has_judging_program()
                  ? "; if several answers are right, it lacks the checker to tell"
                  : "");
    if (problem_job_.target.subject != nullptr || problem_job_.target.listed != nullptr ||
        verdict == Verdict::RuntimeError)
      return {};
    return "the tests beside it state no limits and no check; if it needs others than the "
           "defaults, give them for its folder under `problems` in .grader.yaml";
  }

  CheckedSolution settle(const Solution& solution, judge::SubmissionResult result) const {
    using enum CheckedSolution::Outcome;
    CheckedSolution checked{.result = std::move(result)};
    checked.note = failure_before_judge_error(checked.result);
    const Verdict verdict = checked.result.verdict;
    const problem::Verdicts& expected = solution.placement.expected;
    if (!expected.empty())
      checked.expected = expected.contains(verdict) ? verdict : *expected.begin();
    if (verdict == Verdict::JudgeError) {
      checked.outcome = JudgeError;
    } else if (verdict != checked.expected.value_or(Verdict::Accepted)) {
      const bool is_exposed = !solution.is_touched && (solution.placement.is_newly_placed ||
                                                       fails_only_new_tests(checked.result));
      checked.outcome = is_exposed ? Warned : Failed;
      if (checked.note.empty()) checked.note = caveat(verdict);
      if (expected.size() > 1) checked.note = "it should get " + problem::describe(expected);
      if (!solution.is_touched) {
        checked.note = is_exposed
                           ? "the change does not touch it, but adds a test that it fails"
                           : "the change does not touch it; it fails in the base revision too";
      }
    }
    return checked;
  }

  void examine(const Solution& solution, const engine::Source& source, CheckedSolution& checked) {
    using Outcome = CheckedSolution::Outcome;
    auto& result = checked.result;
    try {
      if (options_.stress && !problem_.check.accepts_any && result.verdict == Verdict::Accepted &&
          checked.outcome == Outcome::Passed) {
        add_stress(solution, source, checked);
      }
    } catch (const JudgeError& error) {
      checked = settle(solution, unjudged(solution, Verdict::JudgeError, error.what()));
    }
    const bool crashed =
        result.verdict == Verdict::RuntimeError && checked.outcome != Outcome::Passed;
    if (checked.stress_input.empty() && result.verdict != Verdict::JudgeError &&
        (crashed || options_.explain)) {
      judge::explain(job_, *prepared_, source, result);
    }
  }

  void add_stress(const Solution& solution, const engine::Source& source,
                  CheckedSolution& checked) {
    const stress::StressOptions search{
        .search_time = *options_.stress,
        .shrink_time = std::max<Duration>(*options_.stress, std::chrono::seconds(3)),
        .fixed_tests = false,
        .probes_checker = false};
    if (!stress::can_stress(problem_, search)) {
      checked.note = "not stress-tested: the problem lacks a generator or a reference";
      return;
    }
    const auto found = stress::stress(job_, problem_, source, search);
    throw_if_interrupted();
    if (!found.counterexample) return;
    const auto& example = *found.counterexample;
    auto& result = checked.result;
    result.tests.push_back(example.run);
    result.tests.back().name = "stress";
    result.test_count = result.tests.size();
    result.verdict = example.run.verdict;
    result.score = 0;
    result.points.reset();
    result.message = example.run.message;
    result.failure = example.detail;
    if (result.verdict == Verdict::RuntimeError) {
      result.explanation = judge::explain_case(job_, problem_, source,
                                               {example.input, example.expected}, result.verdict);
    }
    checked.stress_input = example.input;
    checked.note = "it passes the tests, but stress testing found an input that it fails";
    using Outcome = CheckedSolution::Outcome;
    checked.outcome = solution.is_touched ? Outcome::Failed : Outcome::Warned;
    if (result.verdict == Verdict::JudgeError) checked.outcome = Outcome::JudgeError;
  }

  void record(const Solution& solution, CheckedSolution checked) {
    auto& result = checked.result;
    if (problem_.check.accepts_any && result.verdict == Verdict::Accepted) {
      results_.compiled.push_back(
          {.file = solution.path,
           .language = result.language,
           .reason = "it ran on the inputs beside it, but they have no answers"});
      return;
    }
    result.file = solution.path;
    result.message = shown(result.message);
    for (auto& test : result.tests) test.message = shown(test.message);
    if (result.failure) result.failure->input_file = shown(result.failure->input_file);
    results_.solutions.push_back(std::move(checked));
  }

  ProblemJob& problem_job_;
  problem::ProblemSpec& problem_;
  engine::Job& job_;
  const Revisions& revisions_;
  const CheckOptions& options_;
  RepoResults& results_;
  std::size_t old_tests_;
  std::optional<judge::PreparedProblem> prepared_;
  std::string fault_;
};

}  // namespace

void check_problem_job(ProblemJob& problem_job, engine::Job& job, const Revisions& revisions,
                       const CheckOptions& options, RepoResults& results) {
  ProblemChecker(problem_job, job, revisions, options, results).run();
}

}  // namespace grader::ci
