#include "judge/judge.hpp"

#include <algorithm>
#include <atomic>
#include <deque>
#include <mutex>
#include <set>

#include "base/log.hpp"
#include "judge/scoring.hpp"
#include "judge/trial.hpp"
#include "problem/test_builder.hpp"

namespace grader {
namespace {

// One submission's way through the tests. Workers record results in any order.
class Contender {
 public:
  Contender(const Source& source, Program program, const Problem& problem, bool all_tests)
      : source_(source),
        program_(std::move(program)),
        problem_(problem),
        limits_(limits_for(*source.language, problem.limits)),
        all_tests_(all_tests),
        slots_(problem.tests.size()) {}

  const Limits& limits() const { return limits_; }
  bool needs(std::size_t test) const { return !slots_[test].result && !is_moot(test); }

  void run(std::size_t index, Sandbox& sandbox, bool in_company) {
    const Test& test = problem_.tests[index];
    const auto input = read_test_file(test.input, problem_.check);
    const auto answer = read_test_file(test.answer, problem_.check);
    const Case data{input.view(), answer.view()};
    Trial trial;
    try {
      trial = try_case(program_, sandbox, data, limits_, problem_.check,
                       {.cancelled = [&] { return is_moot(index); }});
    } catch (const JudgeError& error) {
      trial.decision = {Verdict::JudgeError, printable(error.what())};
    }
    if (trial.run.evidence.stop == Stop::Cancelled) return;

    Slot& slot = slots_[index];
    const Verdict verdict = trial.decision.verdict;
    slot.doubtful = !slot.result && verdict != Verdict::Accepted &&
                    deserves_rerun(trial.run.evidence, limits_, in_company);
    slot.result = trial.result(test.name);
    slot.result->group = problem_.groups[test.group].name;
    slot.near_limit = trial.run.evidence.stop != Stop::Cpu;
    slot.detail.reset();
    if (verdict == Verdict::Accepted) return;
    const std::lock_guard lock(mutex_);
    // Only a failure that may turn out to be the first is kept in detail.
    if (index > first_certain_failure_) return;
    if (!slot.doubtful) first_certain_failure_ = index;
    first_failure_ = std::min<std::size_t>(first_failure_, index);
    slot.detail = std::make_unique<FailureDetail>(detail_of(trial, data, source_));
    slot.detail->input_file = test.input;
  }

  // Between batches: repeats the doubtful runs that the verdict or the score depends on. True when
  // that has revived tests which were skipped.
  bool settle_doubts(Sandbox& sandbox) {
    std::set<std::size_t> lost_groups;
    first_failure_ = kNone;
    for (std::size_t i = 0; i < slots_.size() && !is_moot(i); ++i) {
      Slot& slot = slots_[i];
      if (!slot.result) return true;
      const std::size_t group = problem_.tests[i].group;
      if (slot.doubtful && (slot.near_limit || !lost_groups.contains(group))) {
        log::debug("{}: repeating {} alone", source_.path, slot.result->name);
        run(i, sandbox, false);
      }
      if (slot.result->verdict == Verdict::Accepted) continue;
      first_failure_ = std::min<std::size_t>(first_failure_, i);
      if (!problem_.groups[group].per_test) lost_groups.insert(group);
    }
    return false;
  }

  void report(SubmissionResult& result) {
    result.limits = limits_;
    std::vector<bool> passed(slots_.size());
    for (std::size_t i = 0; i < slots_.size() && !is_moot(i); ++i) {
      const TestResult& test = result.tests.emplace_back(std::move(*slots_[i].result));
      passed[i] = test.verdict == Verdict::Accepted;
      if (passed[i] || result.verdict != Verdict::Accepted) continue;
      result.verdict = test.verdict;
      result.message = test.message;
      result.failure = std::move(*slots_[i].detail);
      result.hints = result.failure->hints;
    }
    score(problem_, passed, result);
  }

 private:
  static constexpr std::size_t kNone = ~std::size_t{0};

  struct Slot {
    std::optional<TestResult> result;
    std::unique_ptr<FailureDetail> detail;
    bool doubtful = false;
    bool near_limit = false;
  };

  bool is_moot(std::size_t test) const { return !all_tests_ && test > first_failure_; }

  const Source& source_;
  Program program_;
  const Problem& problem_;
  Limits limits_;
  bool all_tests_;
  std::vector<Slot> slots_;
  std::mutex mutex_;
  std::atomic<std::size_t> first_failure_ = kNone;
  std::size_t first_certain_failure_ = kNone;
};

void run_tests(Pipeline& pipeline, std::vector<Contender*> open, std::size_t test_count) {
  while (!open.empty()) {
    std::vector<std::pair<Contender*, std::size_t>> runs;
    Bytes memory;
    for (Contender* contender : open) {
      memory = std::max(memory, contender->limits().memory);
      for (std::size_t test = 0; test < test_count; ++test) {
        if (contender->needs(test)) runs.emplace_back(contender, test);
      }
    }
    const bool in_company = std::min(runs.size(), pipeline.workers().width(memory)) > 1;
    pipeline.for_each("judging", runs.size(), memory, [&](std::size_t i, Sandbox& sandbox) {
      const auto [contender, test] = runs[i];
      if (contender->needs(test)) contender->run(test, sandbox, in_company);
    });
    std::erase_if(open, [&](Contender* contender) {
      return !contender->settle_doubts(pipeline.workers().alone());
    });
  }
}

}  // namespace

void excuse_if_runtime_is_broken(Pipeline& pipeline, const Language& language,
                                 SubmissionResult& result) {
  if (result.tests.empty() || result.tests.front().verdict != Verdict::RuntimeError) return;
  try {
    pipeline.require_running(language);
  } catch (const JudgeError& error) {
    result.verdict = result.tests.front().verdict = Verdict::JudgeError;
    result.message = printable(error.what(), true);
  }
}

SubmissionResult unbuilt_result(const Source& source, const BuildOutcome& outcome) {
  SubmissionResult result{.file = source.path, .language = source.language->name};
  if (!outcome.host_error.empty()) {
    result.verdict = Verdict::JudgeError;
    result.message = printable(outcome.host_error, true);
  } else if (!outcome.build.program) {
    result.verdict = Verdict::CompileError;
    result.message = outcome.build.message;
    result.hints = hints_for(source, result.verdict, result.message);
  }
  return result;
}

std::vector<SubmissionResult> judge(Pipeline& pipeline, Problem& problem,
                                    const std::vector<Source>& sources, bool all_tests) {
  std::vector<Pipeline::Order> orders;
  orders.reserve(sources.size());
  for (const auto& source : sources) orders.push_back({&source});
  auto outcomes = pipeline.build_all(orders);
  const auto compiled = [](const BuildOutcome& each) { return each.build.program.has_value(); };
  try {
    if (std::any_of(outcomes.begin(), outcomes.end(), compiled)) build_tests(pipeline, problem);
  } catch (const JudgeError& error) {
    for (auto& outcome : outcomes) {
      if (compiled(outcome)) outcome = {.host_error = error.what()};
    }
  }

  std::vector<SubmissionResult> results;
  std::deque<Contender> contenders;
  std::vector<Contender*> open;
  for (std::size_t i = 0; i < sources.size(); ++i) {
    auto& result = results.emplace_back(unbuilt_result(sources[i], outcomes[i]));
    result.problem = problem.name;
    result.test_count = problem.tests.size();
    if (!compiled(outcomes[i])) continue;
    open.push_back(
        &contenders.emplace_back(sources[i], *outcomes[i].build.program, problem, all_tests));
  }
  run_tests(pipeline, open, problem.tests.size());
  auto contender = contenders.begin();
  for (std::size_t i = 0; i < sources.size(); ++i) {
    if (compiled(outcomes[i])) (contender++)->report(results[i]);
    excuse_if_runtime_is_broken(pipeline, *sources[i].language, results[i]);
  }
  return results;
}

}  // namespace grader
