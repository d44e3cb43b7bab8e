// One known solution's runs on the tests: as few as show whether it meets what is expected of it.
//
// Where its time matters, it runs under a longer limit than the problem's. One run then tells both
// its verdict and its margin, and a slow moment of the machine cannot pass for a wrong verdict.
#pragma once

#include "judge/custom_grader.hpp"
#include "judge/judge.hpp"
#include "judge/test_runner.hpp"
#include "problem/solutions.hpp"

namespace grader::audit {

class SolutionRuns {
 public:
  struct Outcome {
    judge::TestResult result;  // under the longer limit
    Duration time;             // CPU time, or all of it for a sleeper

    bool was_stopped() const { return result.verdict == Verdict::TimeLimit; }
  };

  // The problem's tests must be built.
  SolutionRuns(problem::Solution solution, const problem::ProblemSpec& problem,
               judge::GroupGrader custom_grader = {});

  // CPU time for the runs that could only show further faults. By default there is no end to it.
  void set_budget(Duration budget) { budget_ = budget; }
  // Whether it wants such runs after its first failure, or on every test.
  bool needs_budget() const;

  // Until it times out.
  void want_every_test() { wants_every_test_ = true; }

  // Judging this fills in the outcomes. This object must not move meanwhile.
  judge::JudgeRequest request();

  const problem::Solution& solution() const { return solution_; }
  const engine::Limits& limits() const { return limits_; }
  const std::optional<Outcome>& outcome(std::size_t test) const { return outcomes_[test]; }
  // Of a test that ran. Passing the limit is TLE only where that may be expected; elsewhere it is
  // the time limit's fault.
  Verdict verdict(std::size_t test) const;
  std::size_t tests_run() const;
  std::size_t tests_over_budget() const { return over_budget_; }
  std::optional<judge::SubmissionResult> scored() const;  // if every test ran

  // Of the tests that ran and that `expectation` covers, the first whose verdict passes `wanted`.
  std::optional<std::size_t> find(const problem::Expectation& expectation,
                                  const std::function<bool(Verdict)>& wanted) const;
  bool has_said(const problem::Expectation& expectation) const;  // the checker, its message
  bool ran_all_of(const problem::Expectation& expectation) const;
  std::optional<std::size_t> slowest_of(const problem::Expectation& expectation) const;
  bool clears_slow_margin(const problem::Expectation& expectation) const;

 private:
  enum class Need { None, Budgeted, Essential };

  const std::vector<bool>& coverage(const problem::Expectation& expectation) const;
  bool any_rule(std::size_t test,
                const std::function<bool(const problem::Expectation&)>& holds) const;
  bool may_time_out(std::size_t test) const;
  bool is_forbidden(std::size_t test) const;
  Need need_of(std::size_t test) const;
  bool plan(std::size_t test, judge::RunPlan& plan);
  void record(std::size_t test, const judge::TestResult& result, const engine::RunStats& seen);

  struct Standing {  // of one expectation
    std::vector<bool> covered;
    bool has_required = false, has_failure = false, has_message = false, has_margin = false;
  };

  problem::Solution solution_;

  const problem::ProblemSpec& problem_;
  judge::GroupGrader custom_grader_;

  engine::Limits limits_;

  std::vector<std::optional<Outcome>> outcomes_;
  std::vector<Standing> standings_;
  Duration budget_ = Duration::max(), spent_{0};
  std::size_t faults_ = 0, over_budget_ = 0;
  Duration slowest_{0};
  bool wants_every_test_ = false;

  // Of the run under way.
  Need need_ = Need::None;
  Duration longer_limit_{0};
};

}  // namespace grader::audit
