// The pass that makes a tape shorter.
#include <algorithm>

#include "stress/shrink_searches.hpp"
#include "stress/tape_shrink_state.hpp"

namespace grader::stress {
namespace {

using draw::Int;
using draw::Tape;

bool remove_run(TapeShrinkState& descent, std::size_t first, std::size_t length,
                std::optional<std::size_t> number, Int units) {
  if (first + length > descent.tape().size() || (number && !is_single(descent.tape()[*number])))
    return false;
  return descent.edit([&](Tape& candidate) {
    if (number) candidate[*number].values[0] -= units;
    candidate.erase(candidate.begin() + first, candidate.begin() + first + length);
  });
}

// For units of varying length, and loops that no count controls.
void remove_short_runs(TapeShrinkState& descent, std::optional<std::size_t> number) {
  constexpr std::size_t kShortTape = 100;
  for (std::size_t length = 8; length > 0 && descent.tape().size() <= kShortTape; --length) {
    for (std::size_t first = number ? *number + 1 : 0; first < descent.tape().size();) {
      if (!remove_run(descent, first, length, number, 1)) ++first;
    }
  }
}

// Lowers a count, and removes the draws of the items that it no longer counts.
void remove_units(TapeShrinkState& descent, std::size_t number, Int effort) {
  const auto value = [&] {
    return number < descent.tape().size() && is_single(descent.tape()[number])
               ? descent.tape()[number].values[0]
               : 0;
  };
  const auto spare = [&] {
    return value() > 0 ? value() - simplest_of(descent.tape()[number]) : 0;
  };
  if (spare() <= 0) return;
  const auto dependents = descent.dependents_of(number);
  if (!dependents.shapes.empty()) {
    sweep(value, spare, effort, [&](Int start, Int count) {
      return (!dependents.positions.empty() &&
              descent.attempt(
                  without_band(descent.tape(), number, dependents, start, count, true))) ||
             descent.attempt(without_band(descent.tape(), number, dependents, start, count, false));
    });
  }
  if (dependents.blocks == 0) return;
  // We do not know where the items start on the tape, so each offset within an item is tried.
  const auto each = static_cast<Int>(dependents.blocks);
  const auto units = [&] {
    return (static_cast<Int>(descent.tape().size()) - static_cast<Int>(number) - 1) / each;
  };
  for (Int offset = 0; offset < std::min<Int>(each, 4); ++offset) {
    sweep(units, spare, effort, [&](Int start, Int count) {
      return remove_run(descent, number + 1 + offset + start * each, count * each, number, count);
    });
  }
  if (effort == kFine) remove_short_runs(descent, number);
}

}  // namespace

void shorten_tape(TapeShrinkState& descent, Int effort) {
  for (TapeSize before; before != descent.weight();) {
    before = descent.weight();
    // In a long tape, only the start is searched for counts.
    for (std::size_t i = 0; i < descent.tape().size() && static_cast<Int>(i) < 4 * effort; ++i) {
      if (is_single(descent.tape()[i])) remove_units(descent, i, effort);
    }
    if (effort == kFine) remove_short_runs(descent, std::nullopt);
  }
}

}  // namespace grader::stress
