#include "audit/specimen.hpp"

#include <algorithm>
#include <numeric>

#include "judge/scoring.hpp"

namespace grader {
namespace {

// After so many, further runs would add nothing to the finding.
constexpr std::size_t kMostFaults = 5;
// No machine is so busy that it doubles a CPU time three times in a row.
constexpr double kBeyondNoise = 2;
constexpr int kMostRepeatsOfARun = 2;

Duration stretched(Duration time, double factor) {
  return std::chrono::duration_cast<Duration>(time * factor);
}

}  // namespace

Margins Margins::of(const Problem& problem) {
  if (!problem.package) return {};
  const Package& package = *problem.package;
  // A legacy multiplier only says how to infer a limit, and binds none that is given.
  return {package.is_legacy ? std::min(package.time_multiplier, 2.0) : package.time_multiplier,
          package.time_margin};
}

Specimen::Specimen(Solution solution, Program program, const Problem& problem,
                   const Referee& referee)
    : solution_(std::move(solution)),
      program_(std::move(program)),
      problem_(problem),
      referee_(referee),
      limits_(limits_for(program_.language(), problem)),
      margins_(Margins::of(problem)),
      order_(problem.tests.size()),
      outcomes_(problem.tests.size()) {
  for (const auto& expectation : solution_.expectations) {
    auto& covered = standings_.emplace_back().covered;
    covered.reserve(problem.tests.size());
    for (const auto& test : problem.tests) covered.push_back(expectation.covers(test.name));
  }
  std::iota(order_.begin(), order_.end(), 0);
  if (!solution_.is_correct() || order_.empty()) return;
  // The largest tells the time; then a budget buys most tests if the small ones come first.
  std::vector<std::uintmax_t> sizes;
  sizes.reserve(order_.size());
  for (const auto& test : problem.tests) sizes.push_back(fs::file_size(test.input));
  std::stable_sort(order_.begin(), order_.end(),
                   [&](std::size_t a, std::size_t b) { return sizes[a] < sizes[b]; });
  std::rotate(order_.begin(), order_.end() - 1, order_.end());
}

const std::vector<bool>& Specimen::coverage(const Expectation& expectation) const {
  return standings_.at(&expectation - solution_.expectations.data()).covered;
}

bool Specimen::any_rule(std::size_t test,
                        const std::function<bool(const Expectation&)>& holds) const {
  const auto& all = solution_.expectations;
  return std::any_of(all.begin(), all.end(),
                     [&](const Expectation& each) { return coverage(each)[test] && holds(each); });
}

bool Specimen::may_time_out(std::size_t test) const {
  return !any_rule(test, [](const Expectation& each) {
    return !each.permits(Verdict::TimeLimit) ||
           (!each.first.empty() && !each.first.contains(Verdict::TimeLimit));
  });
}

Verdict Specimen::verdict(std::size_t test) const {
  const Outcome& outcome = *outcomes_[test];
  const bool is_late = outcome.time > limits_.cpu && outcome.result.verdict != Verdict::JudgeError;
  return is_late && may_time_out(test) ? Verdict::TimeLimit : outcome.result.verdict;
}

bool Specimen::is_forbidden(std::size_t test) const {
  return verdict(test) == Verdict::JudgeError ||
         any_rule(test, [&](const Expectation& each) { return !each.permits(verdict(test)); });
}

bool Specimen::needs_budget() const {
  // What is mutated must have passed every test, and in C that takes little time.
  if (solution_.is_correct()) return program_.language().layout != Layout::C;
  const auto& all = solution_.expectations;
  return std::any_of(all.begin(), all.end(), [](const Expectation& each) {
    return !each.permitted.empty() || each.is_partial;
  });
}

Specimen::Need Specimen::need_of(std::size_t test) const {
  if (faults_ >= kMostFaults) return Need::None;
  Need need = Need::None;
  for (std::size_t i = 0; i < standings_.size(); ++i) {
    const Expectation& rule = solution_.expectations[i];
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

Specimen::Outcome Specimen::run(std::size_t test, Sandbox& sandbox) const {
  const bool seeks_margin = any_rule(
      test, [&](const Expectation& each) { return each.is_slow && !clears_slow_margin(each); });
  Limits longer = limits_;
  longer.cpu = stretched(limits_.cpu, !may_time_out(test) ? kBeyondNoise
                                      : seeks_margin      ? std::max(margins_.slow, 1.0)
                                                          : 1);
  const TestData data(problem_.tests[test], problem_);
  const auto trial = referee_.try_case(program_, sandbox, data.as_case(), longer);
  const Evidence& seen = trial.run.evidence;
  Outcome outcome{trial.result(problem_.tests[test].name), seen.cpu};
  outcome.result.group = problem_.groups[problem_.tests[test].group].name;
  if (seen.cpu + seen.idle > limits_.wall()) outcome.time += seen.idle;
  if (outcome.was_stopped()) outcome.time = std::max(outcome.time, longer.cpu + Duration(1));
  return outcome;
}

void Specimen::record(std::size_t test, Outcome outcome) {
  outcomes_[test] = std::move(outcome);
  const Outcome& kept = *outcomes_[test];
  if (is_forbidden(test)) faults_ += kept.was_stopped() ? kMostFaults : 1;
  for (std::size_t i = 0; i < standings_.size(); ++i) {
    const Expectation& rule = solution_.expectations[i];
    Standing& standing = standings_[i];
    if (!standing.covered[test]) continue;
    standing.has_required |= rule.required.contains(verdict(test));
    standing.has_failure |= verdict(test) != Verdict::Accepted;
    standing.has_message |= contains(kept.result.message, rule.message);
    standing.has_margin |= kept.time > stretched(limits_.cpu, margins_.slow);
  }
}

void Specimen::advance(Sandbox& sandbox, const std::function<void()>& on_step) {
  over_budget_ = 0;
  for (const auto test : order_) {
    if (on_step) on_step();
    const Need need = outcomes_[test] ? Need::None : need_of(test);
    if (need == Need::None) continue;
    if (need == Need::Budgeted && spent_ >= budget_) {
      ++over_budget_;
      continue;
    }
    record(test, run(test, sandbox));
    if (need == Need::Budgeted) spent_ += outcomes_[test]->time;
  }
}

bool Specimen::settle_doubts(Sandbox& sandbox) {
  const auto is_doubtful = [&](std::size_t test) {
    const bool is_fast = any_rule(test, [](const Expectation& each) { return each.is_fast; });
    if (is_fast) return outcomes_[test]->time > stretched(limits_.cpu, 1 / margins_.fast);
    return !may_time_out(test) && outcomes_[test]->time > limits_.cpu;
  };
  std::vector<std::size_t> doubts;
  for (std::size_t test = 0; test < outcomes_.size(); ++test) {
    if (outcomes_[test] && is_doubtful(test)) doubts.push_back(test);
  }
  std::sort(doubts.begin(), doubts.end(),
            [&](std::size_t a, std::size_t b) { return outcomes_[a]->time > outcomes_[b]->time; });
  const auto repeat = [&](std::size_t test) {
    auto again = run(test, sandbox);
    again.repeats = ++outcomes_[test]->repeats;
    if (again.time < outcomes_[test]->time) outcomes_[test] = std::move(again);
  };
  bool changed = false;
  for (const auto test : doubts) {
    while (is_doubtful(test) && outcomes_[test]->repeats < kMostRepeatsOfARun) repeat(test);
    changed = changed || !is_doubtful(test);
    // One run that stays slow makes the finding, unless a slower one could make it graver.
    if (is_doubtful(test) && outcomes_[test]->time > limits_.cpu) break;
    if (is_doubtful(test) && std::none_of(doubts.begin(), doubts.end(), [&](std::size_t other) {
          return outcomes_[other]->time > limits_.cpu;
        })) {
      break;
    }
  }
  // A score hangs on each group's first timeout.
  std::set<std::size_t> lost_groups;
  for (std::size_t test = 0; test < outcomes_.size(); ++test) {
    const auto group = problem_.tests[test].group;
    if (!outcomes_[test] || verdict(test) != Verdict::TimeLimit || lost_groups.contains(group))
      continue;
    const auto& all = solution_.expectations;
    const auto scores = [](const Expectation& each) { return each.score || each.is_partial; };
    if (outcomes_[test]->repeats == 0 && std::any_of(all.begin(), all.end(), scores)) repeat(test);
    if (verdict(test) == Verdict::TimeLimit) lost_groups.insert(group);
    changed = changed || verdict(test) != Verdict::TimeLimit;
  }

  faults_ = 0;
  for (auto& standing : standings_) standing = {std::move(standing.covered)};
  for (std::size_t test = 0; test < outcomes_.size(); ++test) {
    if (outcomes_[test]) record(test, *outcomes_[test]);
  }
  return changed;
}

std::size_t Specimen::tests_run() const {
  return outcomes_.size() - std::count(outcomes_.begin(), outcomes_.end(), std::nullopt);
}

std::optional<SubmissionResult> Specimen::scored() const {
  if (tests_run() < outcomes_.size()) return std::nullopt;
  SubmissionResult result;
  for (std::size_t i = 0; i < outcomes_.size(); ++i) {
    auto& test = result.tests.emplace_back(outcomes_[i]->result);
    if (test.verdict != verdict(i)) test = {test.name, test.group, verdict(i)};
    if (result.verdict == Verdict::Accepted) result.verdict = test.verdict;
  }
  score(problem_, result);
  return result;
}

std::optional<std::size_t> Specimen::find(const Expectation& expectation,
                                          const std::function<bool(Verdict)>& wanted) const {
  for (std::size_t test = 0; test < outcomes_.size(); ++test) {
    if (outcomes_[test] && coverage(expectation)[test] && wanted(verdict(test))) return test;
  }
  return std::nullopt;
}

bool Specimen::has_said(const Expectation& expectation) const {
  return standings_.at(&expectation - solution_.expectations.data()).has_message;
}

bool Specimen::clears_slow_margin(const Expectation& expectation) const {
  return standings_.at(&expectation - solution_.expectations.data()).has_margin;
}

bool Specimen::ran_all_of(const Expectation& expectation) const {
  for (std::size_t test = 0; test < outcomes_.size(); ++test) {
    if (!outcomes_[test] && coverage(expectation)[test]) return false;
  }
  return true;
}

std::optional<std::size_t> Specimen::slowest_of(const Expectation& expectation) const {
  std::optional<std::size_t> slowest;
  for (std::size_t test = 0; test < outcomes_.size(); ++test) {
    if (!outcomes_[test] || !coverage(expectation)[test]) continue;
    if (!slowest || outcomes_[test]->time > outcomes_[*slowest]->time) slowest = test;
  }
  return slowest;
}

}  // namespace grader
