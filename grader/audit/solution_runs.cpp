#include "audit/solution_runs.hpp"

#include <algorithm>

#include "judge/scoring.hpp"

namespace grader::audit {
namespace {

// After so many, further runs would add nothing to the finding.
constexpr std::size_t kMostFaults = 5;
// No machine is so busy that it doubles a CPU time three times in a row.
constexpr double kBeyondNoise = 2;

Duration stretched(Duration time, double factor) {
  return std::chrono::duration_cast<Duration>(time * factor);
}

}  // namespace

SolutionRuns::SolutionRuns(problem::Solution solution, const problem::ProblemSpec& problem,
                           judge::GroupGrader custom_grader)
    : solution_(std::move(solution)),
      problem_(problem),
      custom_grader_(std::move(custom_grader)),
      limits_(judge::limits_for(*solution_.source.language, problem)),
      outcomes_(problem.tests.size()) {
  for (const auto& expectation : solution_.expectations) {
    auto& covered = standings_.emplace_back().covered;
    covered.reserve(problem.tests.size());
    for (const auto& test : problem.tests) covered.push_back(expectation.covers(test.name));
  }
}

judge::JudgeRequest SolutionRuns::request() {
  judge::JudgeRequest request{solution_.source,
                              {.stop = judge::StopRule::Never, .is_sequential = true}};
  request.policy.plan = [this](std::size_t test, judge::RunPlan& planned) {
    return plan(test, planned);
  };
  request.events.on_test = [this](std::size_t test, const judge::TestResult& result,
                                  const judge::TestRun& tested) {
    if (tested.host_error) throw HostError(*tested.host_error);
    record(test, result, tested.run.stats);
  };
  if (!solution_.is_correct()) return request;
  // The largest tells the time; then a budget buys most tests if the small ones come first.
  auto& order = request.policy.order = problem::tests_by_size(problem_);
  std::rotate(order.begin(), order.end() - 1, order.end());
  return request;
}

const std::vector<bool>& SolutionRuns::coverage(const problem::Expectation& expectation) const {
  return standings_.at(&expectation - solution_.expectations.data()).covered;
}

bool SolutionRuns::any_rule(std::size_t test,
                            const std::function<bool(const problem::Expectation&)>& holds) const {
  const auto& all = solution_.expectations;
  return std::any_of(all.begin(), all.end(), [&](const problem::Expectation& each) {
    return coverage(each)[test] && holds(each);
  });
}

bool SolutionRuns::may_time_out(std::size_t test) const {
  return !any_rule(test, [](const problem::Expectation& each) {
    return !each.permits(Verdict::TimeLimit) ||
           (!each.first.empty() && !each.first.contains(Verdict::TimeLimit));
  });
}

Verdict SolutionRuns::verdict(std::size_t test) const {
  const Outcome& outcome = *outcomes_[test];
  const bool is_late = outcome.time > limits_.cpu && outcome.result.verdict != Verdict::JudgeError;
  return is_late && may_time_out(test) ? Verdict::TimeLimit : outcome.result.verdict;
}

bool SolutionRuns::is_forbidden(std::size_t test) const {
  return verdict(test) == Verdict::JudgeError ||
         any_rule(test,
                  [&](const problem::Expectation& each) { return !each.permits(verdict(test)); });
}

bool SolutionRuns::needs_budget() const {
  // What is mutated must have passed every test, and in C that takes little time.
  if (solution_.is_correct()) return solution_.source.language->layout != engine::Layout::C;
  const auto& all = solution_.expectations;
  return std::any_of(all.begin(), all.end(), [](const problem::Expectation& each) {
    return !each.permitted.empty() || each.is_partial;
  });
}

SolutionRuns::Need SolutionRuns::need_of(std::size_t test) const {
  if (wants_every_test_ && slowest_ <= limits_.cpu) return Need::Essential;
  if (faults_ >= kMostFaults) return Need::None;
  Need need = Need::None;
  for (std::size_t i = 0; i < standings_.size(); ++i) {
    const problem::Expectation& rule = solution_.expectations[i];
    const Standing& standing = standings_[i];
    if (rule.score) return Need::Essential;
    if (!standing.covered[test]) continue;
    if ((!rule.required.empty() && !standing.has_required) ||
        (!rule.first.empty() && !standing.has_failure) ||
        (!rule.message.empty() && !standing.has_message)) {
      return Need::Essential;
    }
    if (!rule.permitted.empty() || rule.is_partial || (rule.is_slow && !standing.has_margin))
      need = Need::Budgeted;
  }
  return need;
}

bool SolutionRuns::plan(std::size_t test, judge::RunPlan& plan) {
  need_ = need_of(test);
  if (need_ == Need::None) return false;
  if (need_ == Need::Budgeted && spent_ >= budget_) {
    ++over_budget_;
    return false;
  }
  const problem::Margins& margins = problem_.margins;
  if (may_time_out(test)) {
    const bool seeks_margin = any_rule(test, [&](const problem::Expectation& each) {
      return each.is_slow && !clears_slow_margin(each);
    });
    if (seeks_margin) plan.limits.cpu = stretched(limits_.cpu, std::max(margins.slow, 1.0));
    // Only a score can be made wrong by one timeout too many.
    plan.may_rerun = any_rule(
        test, [](const problem::Expectation& each) { return each.score || each.is_partial; });
  } else {
    plan.limits.cpu = stretched(limits_.cpu, kBeyondNoise);
    // A time is held against the solution only if it is its slowest, and past its margin.
    const bool is_fast =
        any_rule(test, [](const problem::Expectation& each) { return each.is_fast; });
    const Duration allowed = is_fast ? stretched(limits_.cpu, 1 / margins.fast) : limits_.cpu;
    if (slowest_ <= limits_.cpu) plan.rerun_above = std::max(allowed, slowest_);
  }
  longer_limit_ = plan.limits.cpu;
  return true;
}

void SolutionRuns::record(std::size_t test, const judge::TestResult& result,
                          const engine::RunStats& seen) {
  Outcome& kept = outcomes_[test].emplace(Outcome{result, seen.cpu});
  if (seen.cpu + seen.idle > limits_.wall()) kept.time += seen.idle;
  if (kept.was_stopped()) kept.time = std::max(kept.time, longer_limit_ + Duration(1));
  if (need_ == Need::Budgeted) spent_ += kept.time;
  slowest_ = std::max(slowest_, kept.time);
  if (is_forbidden(test)) faults_ += kept.was_stopped() ? kMostFaults : 1;
  for (std::size_t i = 0; i < standings_.size(); ++i) {
    const problem::Expectation& rule = solution_.expectations[i];
    Standing& standing = standings_[i];
    if (!standing.covered[test]) continue;
    standing.has_required |= rule.required.contains(verdict(test));
    standing.has_failure |= verdict(test) != Verdict::Accepted;
    standing.has_message |= contains(kept.result.message, rule.message);
    standing.has_margin |= kept.time > stretched(limits_.cpu, problem_.margins.slow);
  }
}

std::size_t SolutionRuns::tests_run() const {
  return outcomes_.size() - std::count(outcomes_.begin(), outcomes_.end(), std::nullopt);
}

std::optional<judge::SubmissionResult> SolutionRuns::scored() const {
  if (tests_run() < outcomes_.size()) return std::nullopt;
  judge::SubmissionResult result;
  for (std::size_t i = 0; i < outcomes_.size(); ++i) {
    auto& test = result.tests.emplace_back(outcomes_[i]->result);
    if (test.verdict != verdict(i)) test = {test.name, test.group, verdict(i)};
  }
  judge::score(problem_, result, custom_grader_);
  return result;
}

std::optional<std::size_t> SolutionRuns::find(const problem::Expectation& expectation,
                                              const std::function<bool(Verdict)>& wanted) const {
  for (std::size_t test = 0; test < outcomes_.size(); ++test) {
    if (outcomes_[test] && coverage(expectation)[test] && wanted(verdict(test))) return test;
  }
  return std::nullopt;
}

bool SolutionRuns::has_said(const problem::Expectation& expectation) const {
  return standings_.at(&expectation - solution_.expectations.data()).has_message;
}

bool SolutionRuns::clears_slow_margin(const problem::Expectation& expectation) const {
  return standings_.at(&expectation - solution_.expectations.data()).has_margin;
}

bool SolutionRuns::ran_all_of(const problem::Expectation& expectation) const {
  for (std::size_t test = 0; test < outcomes_.size(); ++test) {
    if (!outcomes_[test] && coverage(expectation)[test]) return false;
  }
  return true;
}

std::optional<std::size_t> SolutionRuns::slowest_of(const problem::Expectation& expectation) const {
  std::optional<std::size_t> slowest;
  for (std::size_t test = 0; test < outcomes_.size(); ++test) {
    if (!outcomes_[test] || !coverage(expectation)[test]) continue;
    if (!slowest || outcomes_[test]->time > outcomes_[*slowest]->time) slowest = test;
  }
  return slowest;
}

}  // namespace grader::audit
