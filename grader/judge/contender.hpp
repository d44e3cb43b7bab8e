// One submission's way through a problem's tests. Workers record results in any order.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "judge/judge.hpp"
#include "judge/referee.hpp"

namespace grader {

class Contender {
 public:
  // `number` is what the options' callbacks know it by.
  Contender(const Source& source, std::size_t number, const Problem& problem,
            const JudgeOptions& options);

  const Limits& limits() const { return limits_; }
  // The tests that have yet to run, in the order in which they should.
  std::vector<std::size_t> open_tests() const;
  bool needs(std::size_t test) const;

  void enter(Program program, const Referee& referee) {
    program_.emplace(std::move(program));
    referee_ = &referee;
  }
  void run(std::size_t index, Sandbox& sandbox, bool in_company);

  // Between batches: repeats the doubtful runs that the verdict or the score depends on. True when
  // that has revived tests which were skipped.
  bool settle_doubts(Sandbox& sandbox);

  void report(SubmissionResult& result);

 private:
  static constexpr std::size_t kNone = ~std::size_t{0};

  struct Slot {
    std::optional<TestResult> result;
    std::unique_ptr<FailureDetail> detail;
    bool doubtful = false;
    bool near_limit = false;
    bool is_probe = false;
    std::atomic<int> lost_by = 0;  // how many earlier timeouts leave it nothing to earn
  };

  void record(std::size_t index, TestResult result);
  bool runs_all() const { return options_.all_tests || is_scored_package_; }
  bool is_moot(std::size_t test) const { return !runs_all() && test > first_failure_; }
  bool has_given_up() const;
  bool is_abandoned(std::size_t test) const {
    return slots_[test].lost_by > 0 || (!slots_[test].is_probe && has_given_up());
  }
  void count_timeout(std::size_t test, int change);

  const Source& source_;
  std::size_t number_;
  const Problem& problem_;
  const JudgeOptions& options_;
  Limits limits_;
  std::optional<Program> program_;
  const Referee* referee_ = nullptr;
  std::vector<Slot> slots_;
  bool is_scored_package_;
  std::mutex mutex_;
  std::atomic<std::size_t> first_failure_ = kNone;
  std::size_t first_certain_failure_ = kNone;
  std::atomic<std::size_t> timed_out_probes_ = 0;
};

}  // namespace grader
