#include "judge/contender.hpp"

#include <algorithm>
#include <set>

#include "base/log.hpp"
#include "judge/lost_tests.hpp"
#include "judge/scoring.hpp"
#include "judge/trial.hpp"

namespace grader {

Contender::Contender(const Source& source, std::size_t number, const Problem& problem,
                     const JudgeOptions& options)
    : source_(source),
      number_(number),
      problem_(problem),
      options_(options),
      limits_(limits_for(*source.language, problem)),
      slots_(problem.tests.size()),
      is_scored_package_(problem.package && problem.package->is_scored) {
  for (const auto probe : options.probes) slots_[probe].is_probe = true;
  for (std::size_t i = 0; options.known && i < slots_.size(); ++i) {
    if (auto result = options.known(number, i)) record(i, std::move(*result));
  }
}

std::vector<std::size_t> Contender::open_tests() const {
  std::vector<std::size_t> open;
  for (const auto probe : options_.probes) {
    if (needs(probe)) open.push_back(probe);
  }
  for (std::size_t test = 0; test < slots_.size(); ++test) {
    if (!slots_[test].is_probe && needs(test)) open.push_back(test);
  }
  return open;
}

bool Contender::needs(std::size_t test) const {
  return !slots_[test].result && !is_moot(test) && !is_abandoned(test);
}

bool Contender::has_given_up() const {
  return !options_.probes.empty() && timed_out_probes_ == options_.probes.size();
}

void Contender::count_timeout(std::size_t test, int change) {
  if (slots_[test].is_probe) timed_out_probes_ += change;
  if (!options_.skips_lost_tests) return;
  for (const auto lost : tests_lost_with(problem_, test, options_.all_or_nothing)) {
    if (!problem_.is_sample(problem_.tests[lost])) slots_[lost].lost_by += change;
  }
}

void Contender::record(std::size_t index, TestResult result) {
  Slot& slot = slots_[index];
  const auto timed_out = [](const TestResult& run) {
    return run.ran && run.verdict == Verdict::TimeLimit;
  };
  if (slot.result && timed_out(*slot.result)) count_timeout(index, -1);
  if (timed_out(result)) count_timeout(index, 1);
  result.name = problem_.tests[index].name;
  result.group = problem_.groups[problem_.tests[index].group].name;
  slot.result = std::move(result);
}

void Contender::run(std::size_t index, Sandbox& sandbox, bool in_company) {
  const Test& test = problem_.tests[index];
  std::optional<TestData> data;
  Trial trial;
  try {
    trial =
        referee_->try_case(*program_, sandbox, data.emplace(test, problem_).as_case(), limits_,
                           {.cancelled = [&] { return is_moot(index) || is_abandoned(index); }});
  } catch (const JudgeError& error) {
    trial.decision = {Verdict::JudgeError, printable(error.what())};
  }
  if (trial.run.evidence.stop == Stop::Cancelled) return;

  Slot& slot = slots_[index];
  const Verdict verdict = trial.decision.verdict;
  slot.doubtful = !slot.result && verdict != Verdict::Accepted &&
                  deserves_rerun(trial.run.evidence, limits_, in_company);
  record(index, trial.result(test.name));
  slot.near_limit = trial.run.evidence.stop != Stop::Cpu;
  slot.detail.reset();
  if (verdict == Verdict::Accepted) {
    if (options_.on_pass) options_.on_pass(number_, index, *slot.result);
    return;
  }
  const std::lock_guard lock(mutex_);
  // Partial credit leaves more to be earned.
  if (!trial.decision.earns_something())
    first_failure_ = std::min<std::size_t>(first_failure_, index);
  // Only a failure that may turn out to be the first is kept in detail.
  if (index > first_certain_failure_) return;
  if (!slot.doubtful) first_certain_failure_ = index;
  if (trial.decision.verdict == Verdict::JudgeError) return;
  slot.detail = std::make_unique<FailureDetail>(detail_of(trial, data->as_case(), source_));
  slot.detail->input_file = test.input;
}

bool Contender::settle_doubts(Sandbox& sandbox) {
  const auto repeat = [&](std::size_t test) {
    log::debug("{}: repeating {} alone", source_.path, slots_[test].result->name);
    run(test, sandbox, false);
  };
  first_failure_ = kNone;
  for (const auto probe : options_.probes) {
    // Of those that had to be stopped, the first speaks for all.
    const Slot& slot = slots_[probe];
    const bool is_first = probe == options_.probes.front();
    if (has_given_up() && slot.doubtful && (slot.near_limit || is_first)) repeat(probe);
  }
  if (has_given_up()) return false;

  std::set<std::size_t> lost_groups;
  for (std::size_t i = 0; i < slots_.size() && !is_moot(i); ++i) {
    Slot& slot = slots_[i];
    if (is_abandoned(i)) continue;
    if (!slot.result) return true;
    const std::size_t group = problem_.tests[i].group;
    if (slot.doubtful && (slot.near_limit || !lost_groups.contains(group))) repeat(i);
    if (slot.result->verdict == Verdict::Accepted || slot.result->earned_share() > 0) continue;
    first_failure_ = std::min<std::size_t>(first_failure_, i);
    if (!problem_.groups[group].per_test && !is_scored_package_) lost_groups.insert(group);
  }
  return false;
}

void Contender::report(SubmissionResult& result) {
  result.limits = limits_;

  if (runs_all()) result.tests.reserve(slots_.size());
  for (std::size_t i = 0; i < slots_.size() && !is_moot(i); ++i) {
    if (is_abandoned(i)) {
      record(i, {.verdict = Verdict::TimeLimit, .message = "not run", .ran = false});
    }
    const TestResult& test = result.tests.emplace_back(std::move(*slots_[i].result));
    if (test.verdict == Verdict::Accepted || result.verdict != Verdict::Accepted) continue;
    result.verdict = test.verdict;
    result.message = test.message;
    if (!slots_[i].detail) continue;
    result.failure = std::move(*slots_[i].detail);
    result.hints = result.failure->hints;
  }
  score(problem_, result);
  if (result.verdict == Verdict::Accepted) result.hints = near_limit_notes(result);
}

}  // namespace grader
