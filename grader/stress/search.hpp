// Looks for a failing input on all workers.
//
// Case number i depends only on the seed and on i, and a failure counts only once every earlier
// case has passed. So the first failure is the same whatever the number of workers.
#pragma once

#include <atomic>

#include "stress/harness.hpp"

namespace grader::stress {

class Search {
 public:
  // With `large_early`, some of the first cases also try an input of the largest size.
  Search(StressHarness& harness, std::uint64_t seed, bool large_early = false);

  // The first failure among the next cases, before case number `end` and the deadline.
  std::optional<Failure> next_failure(std::size_t end, Clock::time_point deadline);
  // The same among small cases, counting only those that fail as `best` does. Unless `any_size`,
  // only those that are shorter than it are run.
  std::optional<Failure> next_similar_failure(const Failure& best, bool any_size,
                                              const engine::Limits& limits, std::size_t end,
                                              Clock::time_point deadline);

  // How many cases have run, the last failure included.
  std::size_t position() const { return position_; }
  void restart() { position_ = 0; }
  // The failure that had been found when a call was interrupted.
  std::optional<Failure>& unconfirmed() { return found_; }

  Recipe recipe(std::size_t index, int scale) const;

 private:
  using Probe =
      std::function<std::optional<Failure>(std::size_t, engine::Sandbox&, const Cancelled&)>;
  std::optional<Failure> sweep(std::size_t end, Clock::time_point deadline, const Probe& probe);
  int scale_of(std::size_t index) const;
  std::optional<Failure> try_large(std::size_t index, engine::Sandbox& sandbox,
                                   const Cancelled& cancelled);

  StressHarness& harness_;
  std::uint64_t first_seed_;
  std::atomic<bool> large_early_;
  Clock::time_point start_ = Clock::now();
  std::atomic<std::size_t> position_ = 0;
  std::atomic<std::size_t> full_scale_bytes_ = 0;  // of the opening's largest cases
  std::size_t large_period_ = 0;
  std::optional<Failure> found_;
};

// A warning if the generator's output does not follow its seed; otherwise empty.
std::string seed_warning(StressHarness& harness, const Recipe& first);

}  // namespace grader::stress
