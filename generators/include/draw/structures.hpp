// How blocks of integers become permutations, trees and graphs. Each decoding is total, so that
// no edit of a tape can make an invalid object; zeros give the simplest one; and one element or
// row stands for one item, so that deleting it leaves the others much as they were.
#pragma once

#include <cstdlib>
#include <vector>

#include "random.hpp"

namespace draw {

struct Grid {
  Int rows = 0;
  Int columns = 0;
  std::vector<Int> values;  // Row-major.

  Int& operator()(Int row, Int column) { return values[row * columns + column]; }
  Int operator()(Int row, Int column) const { return values[row * columns + column]; }
};

// Vertices count from 1.
struct Edge {
  Int from = 0;
  Int to = 0;
};

enum class Connected : bool { no, yes };

namespace detail {

// Sort keys have a fixed range. Were it tied to the length, shortening would clamp them into ties.
inline constexpr Int kMaxKey = INT32_MAX;

// The columns of a tree's block, a row for each vertex in preorder, and of a graph's, a row for
// each edge. The last is the edge's sort key, whose lowest bit also turns it round.
inline constexpr Int kDepth = 0, kLabel = 1, kFrom = 0, kTo = 1, kPlace = 2, kColumns = 3;

// The indices of `keys` in rising order, ties by index. qsort spares every generator <algorithm>.
inline std::vector<Int> order(const std::vector<Int>& keys) {
  struct Item {
    Int key, index;
  };
  std::vector<Item> items(keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i) items[i] = {keys[i], static_cast<Int>(i)};
  if (items.empty()) return {};
  std::qsort(items.data(), items.size(), sizeof(Item), [](const void* left, const void* right) {
    const Item& a = *static_cast<const Item*>(left);
    const Item& b = *static_cast<const Item*>(right);
    if (a.key != b.key) return a.key < b.key ? -1 : 1;
    return a.index < b.index ? -1 : static_cast<int>(a.index > b.index);
  });
  std::vector<Int> indices(keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i) indices[i] = items[i].index;
  return indices;
}

// The rank of each key, from 1.
inline std::vector<Int> ranks(const std::vector<Int>& keys) {
  std::vector<Int> result(keys.size());
  Int rank = 0;
  for (const Int index : order(keys)) result[index] = ++rank;
  return result;
}

inline std::vector<Int> column(const Grid& grid, Int which) {
  std::vector<Int> values(grid.rows);
  for (Int row = 0; row < grid.rows; ++row) values[row] = grid(row, which);
  return values;
}

inline std::vector<Int> shuffled_keys(Random& random, Int count) {
  std::vector<Int> keys(count);
  for (Int i = 0; i < count; ++i) keys[i] = i;
  random.shuffle(keys);
  return keys;
}

// Uniform values rarely tie, repeat or reach a bound, and most bugs need one of those.
inline void design_varied(Random& random, std::vector<Int>& values, Int low, Int high, int scale) {
  // In a third of the cases all rows share a few simple values, so that they match each other.
  const Int first = simplest(low, high);
  if (scale % 3 == 0 && first < high) {
    low = first;
    high = distance(first, high) > 1 ? first + 1 + scale % 2 : high;
  }
  const Int style = random.integer(0, 7);
  if (style == 0 || style == 1) {  // a narrow window
    const auto width = static_cast<std::uint64_t>(random.integer(0, 9, Spread::small));
    const Int start = random.integer(low, high, Spread::edges);
    if (distance(start, high) >= width) {
      low = start;
      high = advance(start, width);
    } else if (distance(low, high) >= width) {
      low = advance(high, -width);
    }
  }
  const Spread spread = style == 2 ? Spread::edges : style == 3 ? Spread::small : Spread::uniform;
  for (Int& value : values) value = random.integer(low, high, spread);
  if (!random.chance(1, 8)) return;
  const std::vector<Int> drawn = values, indices = order(values);
  const bool falls = random.chance(1, 2);
  for (std::size_t i = 0; i < values.size(); ++i)
    values[falls ? values.size() - 1 - i : i] = drawn[indices[i]];
}

// Each vertex hangs from one of the last few (deep trees) or first few (bushy ones), since a
// uniformly random tree is never a path or a star.
inline void design_tree(Random& random, Grid& block) {
  const Int count = block.rows;
  const Int window = random.chance(1, 3) ? count : random.integer(1, count, Spread::small);
  const bool deep = random.chance(2, 3);
  std::vector<Int> parent(count), descendants(count), row(count), next_row(count, 1);
  for (Int v = 1; v < count; ++v) {
    const Int step = random.integer(0, (window < v ? window : v) - 1);
    parent[v] = deep ? v - 1 - step : step;
  }
  for (Int v = count - 1; v > 0; --v) descendants[parent[v]] += descendants[v] + 1;
  for (Int v = 1; v < count; ++v) {
    row[v] = next_row[parent[v]];
    next_row[parent[v]] += descendants[v] + 1;
    next_row[v] = row[v] + 1;
    block(row[v], kDepth) = parent[v] == 0 ? 0 : block(row[parent[v]], kDepth) + 1;
  }
  const std::vector<Int> labels = shuffled_keys(random, count);
  for (Int v = 0; v < count; ++v) {
    block(v, kLabel) = labels[v];
    block(v, kPlace) = random.integer(0, kMaxKey);
  }
}

// Edges with their sort keys.
class EdgeList {
 public:
  // A row's depth is that of its parent, capped at the previous vertex. In preorder a subtree is a
  // band of rows, and deleting it changes nothing else.
  void add_tree(const Grid& block) {
    const std::vector<Int> labels = ranks(column(block, kLabel));
    std::vector<Int> path = {labels[0]};
    for (Int v = 1; v < block.rows; ++v) {
      path.resize(clamp(block(v, kDepth) + 1, 1, static_cast<Int>(path.size())));
      add({path.back(), labels[v]}, block(v, kPlace));
      path.push_back(labels[v]);
    }
  }

  // Adds an edge a row. A loop or a repeat moves to the nearest free pair of vertices, in
  // O(m log m) even when every row asks for the same one.
  void add_distinct(const Grid& block, Int vertices) {
    std::vector<Int> taken;
    taken.reserve(edges_.size());
    for (const Edge& edge : edges_) taken.push_back(pair_number(edge.from - 1, edge.to - 1));
    const std::vector<Int> taken_order = order(taken);
    const auto taken_count = static_cast<Int>(taken.size());

    std::vector<Int> pairs(block.rows);
    for (Int row = 0; row < block.rows; ++row) {
      pairs[row] = pair_number(clamp(block(row, kFrom), 0, vertices - 1),
                               clamp(block(row, kTo), 0, vertices - 1));
    }
    const std::vector<Int> rows = order(pairs);

    // Slots number the free pairs. Each row takes a later one than the last, leaving enough over.
    const Int slots = vertices * (vertices - 1) / 2 - taken_count;
    Int slot = -1, below_wish = 0, below_pair = 0, larger = 1;
    std::vector<Edge> chosen(block.rows);
    for (Int i = 0; i < block.rows; ++i) {
      const Int wish = pairs[rows[i]];
      while (below_wish < taken_count && taken[taken_order[below_wish]] < wish) ++below_wish;
      slot = clamp(wish - below_wish, slot + 1, slots - (block.rows - i));
      while (below_pair < taken_count && taken[taken_order[below_pair]] <= slot + below_pair) {
        ++below_pair;
      }
      const Int pair = slot + below_pair;
      while (pair_number(0, larger + 1) <= pair) ++larger;
      chosen[rows[i]] = {pair - pair_number(0, larger) + 1, larger + 1};
    }
    for (Int row = 0; row < block.rows; ++row) add(chosen[row], block(row, kPlace));
  }

  std::vector<Edge> sorted() const {
    std::vector<Edge> edges;
    edges.reserve(edges_.size());
    for (const Int index : order(places_)) edges.push_back(edges_[index]);
    return edges;
  }

 private:
  // Numbers the pairs (0,1), (0,2), (1,2), (0,3)..., whatever the number of vertices.
  static Int pair_number(Int a, Int b) { return a < b ? b * (b - 1) / 2 + a : a * (a - 1) / 2 + b; }

  void add(Edge edge, Int place) {
    edges_.push_back(place % 2 == 0 ? edge : Edge{edge.to, edge.from});
    places_.push_back(place);
  }

  std::vector<Edge> edges_;
  std::vector<Int> places_;
};

}  // namespace detail
}  // namespace draw
