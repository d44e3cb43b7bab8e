#include "stress/format_draws.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace grader::stress::format {
namespace {

using draw::Int;
using draw::Spread;

// Moves each repeat to the nearest free value, keeping the order of the rest.
void make_distinct(std::vector<Int>& values, Int high) {
  const auto order = draw::detail::order(values);
  const auto count = static_cast<Int>(values.size());
  for (Int i = 0; i < count; ++i) {
    Int& value = values[order[i]];
    value = std::min(value, high - (count - 1 - i));
    if (i > 0) value = std::max(value, values[order[i - 1]] + 1);
  }
}

// A set as ranges that rise and do not overlap.
class Members {
 public:
  Members(const Item& item, State& state) {
    std::vector<State::Bounds> given;
    given.reserve(item.ranges.size());
    for (const auto& range : item.ranges) {
      const State::Bounds bounds{state.value_of(range.low), state.value_of(range.high)};
      if (bounds.first <= bounds.second) given.push_back(bounds);
    }
    std::ranges::sort(given);
    __int128 count = 0;
    for (auto [low, high] : given) {
      if (!ranges_.empty() && high <= ranges_.back().second) continue;
      if (!ranges_.empty()) low = std::max(low, ranges_.back().second + 1);
      ranges_.emplace_back(low, high);
      count += __int128{high} - low + 1;
    }
    if (count == 0 || count > INT64_MAX)
      throw Unsatisfiable{item.offset, "this set is empty, or too large"};
    last_ = static_cast<Int>(count - 1);
  }

  Int last() const { return last_; }
  Int at(Int place) const {
    for (const auto& [low, high] : ranges_) {
      if (place <= high - low) return low + place;
      place -= high - low + 1;
    }
    return ranges_.back().second;
  }

 private:
  std::vector<State::Bounds> ranges_;
  Int last_;
};

}  // namespace

Int Draws::count(const Extent& extent) {
  if (extent.kind == Extent::Kind::Indexed) {
    const auto count =
        __int128{state_.value_of(extent.range.high)} - state_.value_of(extent.range.low) + 1;
    return static_cast<Int>(std::clamp<__int128>(count, 0, INT64_MAX));
  }
  const auto bounds = state_.bounds_of(extent.range);
  const Int count =
      extent.kind == Extent::Kind::Drawn ? number(extent.variable, bounds) : bounds.first;
  if (count < 0)
    throw Unsatisfiable{extent.range.low.offset, fmt::format("the count is {}", count)};
  return count;
}

State::Bounds Draws::within_reach(State::Bounds bounds) const {
  if (reach_ == InputFormat::kAnyReach) return bounds;
  const __int128 centre = draw::simplest(bounds.first, bounds.second);
  return {static_cast<Int>(std::max<__int128>(bounds.first, centre - reach_)),
          static_cast<Int>(std::min<__int128>(bounds.second, centre + reach_))};
}

// The scale differs from case to case, so it also chooses how a case's numbers are spread.
Int Draws::number(std::size_t variable, State::Bounds bounds) {
  constexpr std::array kSpreads{Spread::small, Spread::uniform, Spread::edges};
  bounds.second = state_.affordable(variable, bounds);
  if (tree_.variables[variable].is_size)
    return state_[variable].number = source_.size(bounds.first, bounds.second);
  const auto [low, high] = is_uniform ? bounds : within_reach(bounds);
  return state_[variable].number = source_.integer(
             low, high,
             is_uniform ? Spread::uniform : kSpreads.at(source_.scale() % kSpreads.size()));
}

std::vector<Int> Draws::block(const Item& item, Int rows, Int columns, State::Bounds bounds) {
  const auto [low, high] = bounds;
  if (item.extents.empty()) return {source_.integer(low, high)};
  const auto near = item.alternatives.empty() ? within_reach(bounds) : bounds;
  const auto design = [&](draw::Random& random, std::vector<Int>& values) {
    draw::detail::design_varied(random, values, near.first, near.second,
                                is_uniform ? 1 : source_.scale());
  };
  if (item.extents.size() == 2) {
    return source_
        .designed_grid(rows, columns, low, high,
                       [&](draw::Random& random, draw::Grid& grid) { design(random, grid.values); })
        .values;
  }
  if (item.distinct && columns > 0 &&
      draw::detail::distance(low, high) < static_cast<std::uint64_t>(columns - 1))
    throw Unsatisfiable{
        item.offset, fmt::format("{}..{} has fewer than {} distinct values", low, high, columns)};
  auto values = source_.designed_array(columns, low, high, design);
  if (item.distinct) make_distinct(values, high);
  if (item.sorted) std::ranges::sort(values);
  return values;
}

// One block that spans all the cells' ranges, so that it shrinks as any row does.
std::vector<Int> Draws::indexed(const Item& item, Int rows, Int columns) {
  const auto set_index = [&](const Extent& extent, Int place) {
    if (extent.kind == Extent::Kind::Indexed)
      state_[extent.variable].number = state_.value_of(extent.range.low) + place;
  };
  const auto go_to = [&](Int cell) {
    set_index(item.extents.front(), cell / columns);
    set_index(item.extents.back(), cell % columns);
  };
  const bool is_set = item.ranges.size() > 1;
  std::vector<State::Bounds> cells;
  State::Bounds all{INT64_MAX, INT64_MIN};
  for (Int cell = 0; cell < rows * columns; ++cell) {
    go_to(cell);
    cells.push_back(is_set ? State::Bounds(0, Members(item, state_).last())
                           : state_.bounds_of(item.ranges.front()));
    all = {std::min(all.first, cells.back().first), std::max(all.second, cells.back().second)};
  }
  if (cells.empty()) all = {0, 0};
  const auto design = [&](draw::Random& random, std::vector<Int>& values) {
    // With a parent for each vertex, values near the top make a deep tree and low ones a bushy one.
    const Int style = random.integer(0, 3);
    for (std::size_t i = 0; i < values.size(); ++i) {
      const auto [low, high] = within_reach(cells[i]);
      const Int step = static_cast<Int>(
          std::min<std::uint64_t>(random.integer(0, 7) / 6, draw::detail::distance(low, high)));
      values[i] = style == 0
                      ? high - step
                      : random.integer(low, high, style == 1 ? Spread::small : Spread::uniform);
    }
  };
  auto values = item.extents.size() == 1
                    ? source_.designed_array(columns, all.first, all.second, design)
                    : source_
                          .designed_grid(rows, columns, all.first, all.second,
                                         [&](draw::Random& random, draw::Grid& grid) {
                                           design(random, grid.values);
                                         })
                          .values;
  for (Int cell = 0; cell < std::ssize(values); ++cell) {
    values[cell] = draw::clamp(values[cell], cells[cell].first, cells[cell].second);
    if (!is_set) continue;
    go_to(cell);
    values[cell] = Members(item, state_).at(values[cell]);
  }
  return values;
}

std::vector<Int> Draws::members(const Item& item, Int rows, Int columns) {
  const Members set(item, state_);
  auto values = item.extents.empty() ? std::vector{number(*item.variable, {0, set.last()})}
                                     : block(item, rows, columns, {0, set.last()});
  for (Int& value : values) value = set.at(value);
  if (item.extents.empty()) state_[*item.variable].number = values.front();
  return values;
}

std::vector<Int> Draws::values(const Item& item, Int rows, Int columns) {
  if (item.kind == Item::Kind::Permutation) return source_.permutation(columns);
  if (item.kind != Item::Kind::Numbers)
    return block(item, rows, columns, {0, std::ssize(item.alternatives) - 1});
  if (item.is_indexed()) return indexed(item, rows, columns);
  if (item.ranges.size() > 1) return members(item, rows, columns);
  const auto bounds = state_.bounds_of(item.ranges.front());
  if (item.extents.empty()) return {number(*item.variable, bounds)};
  auto row = block(item, rows, columns, bounds);
  if (item.distinct) return row;
  state_.fit_row(*item.variable, bounds.first, row);
  if (item.sorted) std::ranges::sort(row);
  return row;
}

std::vector<draw::Edge> Draws::edges(const Item& item, Int vertices, Int count) {
  const Int pairs = vertices * (vertices - 1) / (item.kind == Item::Kind::Digraph ? 1 : 2);
  if (vertices < 1 || count > pairs || (item.connected && count < vertices - 1))
    throw Unsatisfiable{item.offset,
                        fmt::format("no such graph has {} vertices and {} edges", vertices, count)};
  if (item.kind == Item::Kind::Tree) return source_.tree(vertices);
  if (item.kind == Item::Kind::Graph)
    return source_.graph(vertices, count, draw::Connected{item.connected});

  // A row for each edge, with its two ends. The ordered pairs are numbered, and a repeat takes the
  // nearest free number. In a DAG an edge then runs along a random order of the vertices.
  const bool is_dag = item.kind == Item::Kind::Dag;
  const auto order = is_dag ? source_.permutation(vertices) : std::vector<Int>();
  const auto ends = source_.grid(count, 2, 1, vertices);
  std::vector<Int> numbers;
  for (Int row = 0; row < count; ++row) {
    const Int from = ends(row, 0) - 1;
    const Int to = ends(row, 1) - 1 == from ? (from + 1) % vertices : ends(row, 1) - 1;
    const Int larger = std::max(from, to);
    numbers.push_back(is_dag ? larger * (larger - 1) / 2 + std::min(from, to)
                             : from * (vertices - 1) + to - (to > from ? 1 : 0));
  }
  make_distinct(numbers, pairs - 1);
  std::vector<draw::Edge> result;
  for (const Int number : numbers) {
    Int from = is_dag ? static_cast<Int>(std::sqrt(2.0 * static_cast<double>(number))) + 1
                      : number / (vertices - 1);
    while (is_dag && from * (from - 1) / 2 > number) --from;
    Int to = is_dag ? number - from * (from - 1) / 2 : number % (vertices - 1);
    if (!is_dag && to >= from) ++to;
    if (is_dag && order[from] > order[to]) std::swap(from, to);
    result.push_back({from + 1, to + 1});
  }
  return result;
}

}  // namespace grader::stress::format
