// Looks for the slowest input: fresh large cases at first, then edits of the slowest so far.
#pragma once

#include "stress/search.hpp"

namespace grader::stress {

class SlowInputSearch {
 public:
  SlowInputSearch(StressHarness& harness, const Search& search)
      : harness_(harness), search_(search) {}

  // Ends at the deadline, after `most_cases`, or with a failure. The reference is not run, since a
  // brute force would not finish at these sizes.
  std::optional<Failure> run(std::size_t most_cases, Clock::time_point deadline);

  std::size_t cases() const { return cases_; }
  // Also after an interruption.
  const std::optional<SlowInput>& slowest() const { return slowest_; }
  // The slowest input's time, measured again with nothing beside it.
  void measure_alone();
  // The slowest, as a failure would hold it.
  Failure as_failure(Counterexample example) const;

 private:
  struct Candidate {
    Sample sample;
    Recipe recipe;
    Duration cpu{0};
    bool was_stopped = false;
  };
  std::optional<Candidate> propose(std::size_t index, bool fresh, engine::Sandbox& sandbox);
  void try_candidate(Candidate candidate, engine::Sandbox& sandbox);

  StressHarness& harness_;
  const Search& search_;
  std::atomic<std::size_t> cases_ = 0;
  std::atomic<bool> failed_ = false;
  std::mutex mutex_;
  std::shared_ptr<const Candidate> best_;
  std::optional<SlowInput> slowest_;
  std::optional<Failure> failure_;
};

}  // namespace grader::stress
