#include "stress/tape_edits.hpp"

#include <algorithm>

namespace grader::stress {
namespace {

using draw::Block;
using draw::Int;
using draw::Spread;
using draw::Tape;

void erase_band(Block& block, Int start, Int count, Int rows_each, Int columns_each) {
  const auto band = [&](Int extent, Int each) {
    const Int size = std::min(count * each, extent);
    const Int first = std::min(start * each, extent - size);
    return std::pair(first, first + size);
  };
  const auto [top, bottom] = band(block.rows, rows_each);
  const auto [left, right] = band(block.columns, columns_each);
  std::size_t kept = 0;
  for (Int row = 0; row < block.rows; ++row) {
    if (row >= top && row < bottom) continue;
    for (Int column = 0; column < block.columns; ++column) {
      if (column < left || column >= right) {
        block.values[kept++] = block.values[row * block.columns + column];
      }
    }
  }
  block.values.resize(kept);
  block.rows -= bottom - top;
  block.columns -= right - left;
}

// Repeats the block's pattern over twice the room, for a size that is about to grow.
void tile(Block& block) {
  constexpr std::size_t kLargest = 1 << 20;
  if (block.values.empty() || block.values.size() > kLargest) return;
  Block tiled = block;
  tiled.rows *= block.kind == draw::Kind::grid ? 2 : 1;
  tiled.columns *= 2;
  tiled.values.clear();
  for (Int row = 0; row < tiled.rows; ++row) {
    for (Int column = 0; column < tiled.columns; ++column) {
      tiled.values.push_back(
          block.values[row % block.rows * block.columns + column % block.columns]);
    }
  }
  block = std::move(tiled);
}

void mutate_values(std::vector<Int>& values, Int low, Int high, draw::Random& random) {
  const auto size = static_cast<Int>(values.size());
  const Int length = random.chance(1, 2) ? size : random.integer(1, size, Spread::small);
  const auto first = values.begin() + random.integer(0, size - length, Spread::edges);
  const auto last = first + length;
  const Int chosen = random.chance(1, 3) ? *first : random.integer(low, high, Spread::edges);
  switch (random.integer(0, 6)) {
    case 0:
      return std::fill(first, last, chosen);
    case 1:  // flat, with one spike
      std::fill(first, last, random.chance(1, 2) ? low : chosen);
      [[fallthrough]];
    case 2:
      first[random.integer(0, length - 1, Spread::edges)] = random.chance(3, 4) ? high : low;
      return;
    case 3:
      return std::sort(first, last);
    case 4:
      return std::reverse(first, last);
    case 5:
      std::for_each(first, last, [&](Int& value) { value = std::min(value, chosen); });
      return;
    default:
      std::generate(first, last, [&] { return random.integer(low, chosen); });
  }
}

}  // namespace

bool is_single(const Block& block) {
  return (block.kind == draw::Kind::size || block.kind == draw::Kind::scalar) &&
         block.values.size() == 1;
}

Int simplest_of(const Block& block) { return draw::simplest(block.low, block.high); }

std::uint64_t distance_of(const Block& block, Int value) {
  const Int centre = simplest_of(block);
  return draw::detail::distance(std::min(centre, value), std::max(centre, value));
}

Int at_distance(const Block& block, Int like, std::uint64_t distance) {
  const Int centre = simplest_of(block);
  return draw::detail::advance(centre, like < centre ? -distance : distance);
}

std::vector<std::pair<Block*, Int*>> cells_of(Tape& tape) {
  std::vector<std::pair<Block*, Int*>> cells;
  for (Block& block : tape) {
    if (block.kind == draw::Kind::size) continue;
    for (Int& value : block.values) cells.emplace_back(&block, &value);
  }
  return cells;
}

Dependents Dependents::between(const draw::Tape& before, const draw::Tape& lowered,
                               std::size_t number) {
  Dependents found;
  found.blocks = before.size() - std::min(before.size(), lowered.size());
  for (std::size_t i = number + 1; i < std::min(before.size(), lowered.size()); ++i) {
    if (before[i].kind != lowered[i].kind) break;
    const Int rows = std::max<Int>(before[i].rows - lowered[i].rows, 0);
    const Int columns = std::max<Int>(before[i].columns - lowered[i].columns, 0);
    if (rows > 0 || columns > 0) found.shapes.push_back({i, rows, columns});
    if (lowered[i].high < before[i].high && before[i].kind != draw::Kind::size) {
      found.positions.push_back(i);
    }
  }
  return found;
}

draw::Tape without_band(draw::Tape tape, std::size_t number, const Dependents& dependents,
                        Int start, Int count, bool renumber) {
  const Int total = tape[number].values[0];
  tape[number].values[0] -= count;
  for (const auto& [block, rows, columns] : dependents.shapes) {
    if (block < tape.size()) erase_band(tape[block], start, count, rows, columns);
  }
  for (const std::size_t index : dependents.positions) {
    if (!renumber || index >= tape.size()) break;
    Block& block = tape[index];
    const Int gap = block.high < total ? start : start + 1;  // counted from 0, or from 1
    for (Int& value : block.values) {
      if (value > gap) value = std::max(gap, value - count);
    }
  }
  return tape;
}

void jiggle(draw::Tape& tape, draw::Random& random) {
  Block& block = tape[random.integer(0, std::ssize(tape) - 1)];
  Block& chosen = block.kind == draw::Kind::size ? tape.back() : block;
  if (chosen.kind == draw::Kind::size || chosen.values.empty()) return;
  const Int last = std::ssize(chosen.values) - 1;
  const auto beside = [&](Int cell) {
    return draw::clamp(cell + random.integer(-1, 1) * (random.chance(1, 2) ? 1 : chosen.columns), 0,
                       last);
  };
  Int cell = random.integer(0, last);
  for (Int changes = random.integer(1, 3); changes > 0; --changes, cell = beside(cell)) {
    const Int other = chosen.values[beside(cell)];
    chosen.values[cell] =
        random.chance(1, 3) ? other : random.integer(chosen.low, chosen.high, Spread::small);
  }
}

void mutate(draw::Tape& tape, draw::Random& random) {
  std::vector<Block*> singles;
  std::vector<Block*> sizes;
  std::vector<Block*> rows;
  for (Block& block : tape) {
    if (block.values.empty()) continue;
    (block.kind == draw::Kind::size ? sizes : is_single(block) ? singles : rows).push_back(&block);
  }
  const auto any_of = [&](const std::vector<Block*>& blocks) -> Block& {
    return *blocks[random.integer(0, static_cast<Int>(blocks.size()) - 1)];
  };
  std::erase_if(sizes, [&](const Block* size) {
    return size->values[0] == size->high && !random.chance(1, 10);
  });
  if (!sizes.empty() && (random.chance(1, 2) || (rows.empty() && singles.empty()))) {
    Block& size = any_of(sizes);
    const bool full = size.values[0] == size.high;
    size.values[0] = full ? random.integer(size.low, size.high) : size.high;
    if (full || random.chance(1, 2)) return;
    for (Block* block : rows) tile(*block);
  } else if (!rows.empty() && (singles.empty() || random.chance(2, 3))) {
    Block& block = any_of(rows);
    mutate_values(block.values, block.low, block.high, random);
  } else if (!singles.empty()) {
    // Repeated lines are drawn as many single values, so every nth one gets the same change.
    const auto count = static_cast<Int>(singles.size());
    const Int stride = random.chance(1, 2) ? count : random.integer(1, 4);
    const Int way = random.integer(0, 2);
    for (Int i = random.integer(0, std::min(stride, count) - 1); i < count; i += stride) {
      Block& block = *singles[i];
      block.values[0] = way == 0   ? INT64_MIN
                        : way == 1 ? INT64_MAX
                                   : random.integer(block.low, block.high);
    }
  }
}

}  // namespace grader::stress
