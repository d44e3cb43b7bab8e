// Greedy passes over a tape, each keeping an edit when the result is smaller and still fails.
// Passes that remove things come before those that lower values, and coarse before fine, so that
// the many runs of a fine pass are spent on an input that is already small.
#include <algorithm>

#include "stress/shrink_searches.hpp"
#include "stress/tape_shrink_state.hpp"

namespace grader::stress {
namespace {

using draw::Block;
using draw::Int;
using draw::Tape;

void descend(TapeShrinkState& descent, Int effort) {
  for (TapeSize before; before != descent.weight();) {
    shorten_tape(descent, effort);
    before = descent.weight();
    flatten_tape(descent, effort);
  }
}

// A failure may need a lot of something, such as a large sum. It shrinks further once every value
// is at its extreme.
void raise_and_crop(TapeShrinkState& descent) {
  for (const bool upward : {true, false}) {
    Tape raised = descent.tape();
    for (const auto& [block, value] : cells_of(raised)) {
      if (upward || block->low < 0) *value = upward ? block->high : block->low;
    }
    if (descent.drift(raised)) shorten_tape(descent, kCoarse);
    descent.return_to_best();
  }
}

// If a failure depends on a balance, such as two equal areas, any single removal makes it pass.
// Moving at random among failing inputs of the same size can find one where a removal works. Ends
// after `patience` steps without progress; true if the input became shorter.
bool wander(TapeShrinkState& descent, draw::Random& random, std::size_t patience) {
  const std::size_t words = descent.weight().words;
  for (std::size_t idle = 0; idle < patience; ++idle) {
    std::vector<std::size_t> sizes;
    for (std::size_t i = 0; i < descent.tape().size(); ++i) {
      const Block& block = descent.tape()[i];
      if (block.kind == draw::Kind::size && is_single(block) &&
          block.values[0] > std::max<Int>(block.low, 0))
        sizes.push_back(i);
    }
    if (sizes.empty()) break;
    Tape candidate = descent.tape();
    if (random.chance(2, 5)) {
      const std::size_t size = sizes[random.integer(0, std::ssize(sizes) - 1)];
      const Int unit = random.integer(0, descent.tape()[size].values[0] - 1);
      candidate = without_band(candidate, size, descent.dependents_of(size), unit, 1, true);
    }
    jiggle(candidate, random);
    const std::size_t before = descent.weight().words;
    if (descent.drift(candidate) && descent.weight().words < before) idle = 0;
  }
  descent.return_to_best();
  return descent.weight().words < words;
}

void settle(TapeShrinkState& descent) {
  for (TapeSize before; before != descent.weight();) {
    descend(descent, kCoarse);
    raise_and_crop(descent);
    before = descent.weight();
    descend(descent, kFine);
    lower_tape(descent);
  }
}

}  // namespace

Sample shrink_tape(Sample start, Oracle& oracle, std::size_t patience) {
  TapeShrinkState descent(std::move(start), oracle);
  draw::Random random(1);
  do {
    settle(descent);
  } while (wander(descent, random, patience));
  return descent.best();
}

}  // namespace grader::stress
