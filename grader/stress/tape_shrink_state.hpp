// Holds a tape (a generator's recorded draws) while it is shrunk, and declares the passes over it.
#pragma once

#include <compare>
#include <functional>

#include "stress/oracle.hpp"
#include "stress/tape_edits.hpp"

namespace grader::stress {

// What shrinking lowers, in order of importance.
struct TapeSize {
  std::size_t words = 0;           // of the input
  std::size_t values = 0;          // how many values were drawn
  unsigned __int128 distance = 0;  // how far those values are from the simplest ones

  // NOLINTNEXTLINE(modernize-use-nullptr): Clang 14 finds a 0 in the code that it generates
  auto operator<=>(const TapeSize&) const = default;
};

// Holds a failing sample, and tells the oracle whenever it finds a smaller one.
class TapeShrinkState {
 public:
  TapeShrinkState(Sample start, Oracle& oracle);

  const draw::Tape& tape() const { return *current_.tape; }
  const TapeSize& weight() const { return weight_; }
  const Sample& best() const { return best_; }

  // These replay the candidate, and move to the result if it is smaller and still fails.
  bool attempt(const draw::Tape& candidate) { return move_to(candidate, false); }
  bool edit(const std::function<void(draw::Tape&)>& change);
  // The same, but it accepts any failing result that has no more words.
  bool drift(const draw::Tape& candidate) { return move_to(candidate, true); }
  void return_to_best();

  Dependents dependents_of(std::size_t number);

 private:
  bool move_to(const draw::Tape& candidate, bool only_words_count);

  Oracle& oracle_;
  Sample current_;
  TapeSize weight_;
  Sample best_;
  TapeSize best_weight_;
};

// Lowers counts and removes what they counted, until that no longer helps.
void shorten_tape(TapeShrinkState& descent, draw::Int effort);
// Sets runs of values to their simplest.
void flatten_tape(TapeShrinkState& descent, draw::Int effort);
// Lowers values together, then one by one.
void lower_tape(TapeShrinkState& descent);

}  // namespace grader::stress
