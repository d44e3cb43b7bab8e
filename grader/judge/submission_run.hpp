// One submission's way through a problem's tests.
#pragma once

#include <atomic>
#include <mutex>

#include <map>
#include "judge/custom_grader.hpp"
#include "judge/judge.hpp"

namespace grader::judge {

// Workers run its tests in any order. The problem and the request must outlive it.
class SubmissionRun {
 public:
  SubmissionRun(const problem::ProblemSpec& problem, const JudgeRequest& request);

  const JudgeRequest& request() const { return request_; }
  const engine::Limits& limits() const { return limits_; }

  // The tests that have yet to run, in the order in which they should.
  std::vector<std::size_t> open_tests() const;
  // From any worker. Does nothing if the test is no longer needed.
  void run(std::size_t test, const TestRunner& runner, engine::Sandbox& sandbox);
  // Call it once, when no test is running.
  SubmissionResult result(const GroupGrader& custom);

 private:
  static constexpr std::size_t kNone = ~std::size_t{0};

  struct Slot {
    std::optional<TestResult> result;
    bool is_ordered = false;                   // it is in the policy's `order`
    std::atomic<bool> is_lost = false;         // an earlier timeout leaves it nothing to earn
    std::atomic<bool> is_after_break = false;  // its group has stopped at an earlier failure
  };

  bool is_after_stop(std::size_t test) const { return test > stopped_at_; }
  bool is_skipped(std::size_t test) const;
  bool is_unwanted(std::size_t test) const { return is_after_stop(test) || is_skipped(test); }
  void record(std::size_t test, TestResult result);

  const problem::ProblemSpec& problem_;
  const JudgeRequest& request_;
  const JudgePolicy& policy_;
  const StopRule stop_;
  const engine::Limits limits_;
  std::vector<Slot> slots_;
  std::atomic<std::size_t> stopped_at_ = kNone;
  std::atomic<std::size_t> ordered_timeouts_ = 0;
  std::mutex mutex_;
  std::map<std::size_t, FailureDetail> details_;  // of the failures that may be the first
};

}  // namespace grader::judge
