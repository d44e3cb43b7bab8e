// The passes that make the values of a tape simpler.
#include <algorithm>
#include <set>

#include "stress/shrink_searches.hpp"
#include "stress/tape_shrink_state.hpp"

namespace grader::stress {
namespace {

using draw::Block;
using draw::Int;
using draw::Tape;

// Edits that keep the order of a block's values: use their ranks, narrow the gaps, or cap them.
void lower_together(TapeShrinkState& descent, std::size_t index) {
  const Block block = descent.tape()[index];
  const auto map = [&](const std::function<std::uint64_t(std::uint64_t)>& change) {
    if (index >= descent.tape().size()) return false;
    Tape candidate = descent.tape();
    candidate[index] = block;
    for (Int& value : candidate[index].values)
      value = at_distance(block, value, change(distance_of(block, value)));
    return candidate == descent.tape() || descent.attempt(candidate);
  };
  std::set<std::uint64_t> seen;
  for (const Int value : block.values) seen.insert(distance_of(block, value));
  const std::vector<std::uint64_t> distances(seen.begin(), seen.end());
  const auto rank = [&](std::uint64_t distance) -> std::uint64_t {
    return std::lower_bound(distances.begin(), distances.end(), distance) - distances.begin();
  };
  const TapeSize before = descent.weight();
  for (const std::uint64_t first : {0, 1}) {
    if (descent.weight() == before)
      map([&](std::uint64_t distance) { return rank(distance) + first; });
  }
  constexpr std::size_t kFewGaps = 12;
  for (std::size_t i = 0; i < std::min(distances.size(), kFewGaps) && descent.weight() == before;
       ++i) {
    const std::uint64_t gap = distances[i] - (i == 0 ? 0 : distances[i - 1]);
    minimise(gap, 2, [&](std::uint64_t narrowed) {
      return map([&](std::uint64_t distance) {
        return distance < distances[i] ? distance : distance - gap + narrowed;
      });
    });
  }
  if (descent.weight() == before) {
    minimise(distances.back(), 2, [&](std::uint64_t cap) {
      return map([&](std::uint64_t distance) { return std::min(distance, cap); });
    });
  }
}

// A failure that needs two equal values remains only if both are lowered together.
void lower_equal_values(TapeShrinkState& descent) {
  constexpr std::size_t kFewCells = 200;
  std::multiset<Int> values;
  Tape drawn = descent.tape();
  for (const auto& [block, value] : cells_of(drawn)) values.insert(*value);
  if (values.size() > kFewCells) return;
  for (Int shared : std::set(values.begin(), values.end())) {
    if (values.count(shared) < 2) continue;
    const Block anywhere{INT64_MIN, INT64_MAX, 0, 0, {}};
    const Tape start = descent.tape();
    minimise(distance_of(anywhere, shared), 4, [&](std::uint64_t distance) {
      Tape candidate = start;
      for (const auto& [block, value] : cells_of(candidate)) {
        if (*value == shared) *value = at_distance(anywhere, shared, distance);
      }
      return candidate == descent.tape() || descent.attempt(candidate);
    });
  }
}

}  // namespace

void flatten_tape(TapeShrinkState& descent, Int effort) {
  Tape drawn = descent.tape();
  const Int total = std::ssize(cells_of(drawn));
  for (Int length = total; length > 0 && total / length <= effort;
       length = length == 1 ? 0 : (length + 1) / 2) {
    for (Int start = 0; start < total; start += length) {
      descent.edit([&](Tape& candidate) {
        const auto cells = cells_of(candidate);
        for (Int i = start; i < std::min<Int>(start + length, cells.size()); ++i) {
          *cells[i].second = simplest_of(*cells[i].first);
        }
      });
    }
  }
}

void lower_tape(TapeShrinkState& descent) {
  for (std::size_t i = 0; i < descent.tape().size(); ++i) {
    if (descent.tape()[i].values.size() > 1) lower_together(descent, i);
  }
  lower_equal_values(descent);
  const std::uint64_t scan = descent.weight().values <= 4 ? 64 : 3;
  for (std::size_t i = 0; i < descent.tape().size(); ++i) {
    for (std::size_t cell = 0; i < descent.tape().size() && cell < descent.tape()[i].values.size();
         ++cell) {
      const Int value = descent.tape()[i].values[cell];
      minimise(distance_of(descent.tape()[i], value), scan, [&](std::uint64_t distance) {
        if (i >= descent.tape().size() || cell >= descent.tape()[i].values.size()) return false;
        const Int lowered = at_distance(descent.tape()[i], value, distance);
        return lowered == descent.tape()[i].values[cell] ||
               descent.edit([&](Tape& candidate) { candidate[i].values[cell] = lowered; });
      });
    }
  }
}

}  // namespace grader::stress
