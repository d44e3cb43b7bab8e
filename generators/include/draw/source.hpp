// Every kind of draw, with no global state. docs/draw.md gives the constraints of each.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "random.hpp"
#include "structures.hpp"
#include "tape.hpp"

namespace draw {

// The most values in one draw: far beyond any test, and short of exhausting memory by a slip.
inline constexpr Int kMaxValues = 100'000'000;

enum class Recording : bool { off, on };

// Draws fresh values from the seed or, given a tape, only from the tape: the k-th draw takes the
// k-th block, cell by cell, clamped into the range now asked for, and whatever is missing is the
// simplest value. A broken constraint throws Error.
class Source {
 public:
  explicit Source(std::uint64_t seed, int scale = kFullScale,
                  std::optional<Tape> replay = std::nullopt, Recording recording = Recording::on)
      : random_(seed), scale_(scale), replay_(std::move(replay)), recording_(recording) {
    detail::require_within("Source", "the scale", scale, 0, kFullScale);
  }

  int scale() const { return scale_; }

  // What was really drawn so far: in a replay, the clamped values in their new shapes.
  const Tape& tape() const { return tape_; }
  Tape take_tape() { return std::exchange(tape_, {}); }
  // Forgets all but the first `blocks` draws, so that they can be drawn anew. A replay cannot.
  bool take_back(std::size_t blocks) {
    if (!replay_) tape_.resize(blocks);
    return !replay_;
  }

  Int integer(Int low, Int high, Spread spread = Spread::uniform) {
    return scalar("integer", Kind::scalar, low, high,
                  [&] { return random_.integer(low, high, spread); });
  }

  Int size(Int low, Int high) {
    return scalar("size", Kind::size, low, high, [&] { return random_.size(low, high, scale_); });
  }

  bool chance(Int numerator, Int denominator) {
    // Drawn in a replay too, for its checks; and a certain outcome stays certain under edits.
    const Int fresh = random_.chance(numerator, denominator) ? 1 : 0;
    return scalar("chance", Kind::scalar, numerator == denominator ? 1 : 0, numerator == 0 ? 0 : 1,
                  [&] { return fresh; }) != 0;
  }

  Int choice(Int count) {
    detail::require_within("choice", "the number of alternatives", count, 1, INT64_MAX);
    return integer(0, count - 1);
  }

  template <class T>
  T pick(std::initializer_list<T> items) {
    return items.begin()[choice(static_cast<Int>(items.size()))];
  }

  template <class T>
  T pick(const std::vector<T>& items) {
    return items[choice(static_cast<Int>(items.size()))];
  }

  std::vector<Int> array(Int length, Int low, Int high, Spread spread = Spread::uniform) {
    return designed_array(length, low, high, [&](Random& random, std::vector<Int>& values) {
      for (Int& value : values) value = random.integer(low, high, spread);
    });
  }

  // Often with small, equal, extreme or sorted values.
  std::vector<Int> varied_array(Int length, Int low, Int high) {
    return designed_array(length, low, high, [&](Random& random, std::vector<Int>& values) {
      detail::design_varied(random, values, low, high, scale_);
    });
  }

  Grid grid(Int rows, Int columns, Int low, Int high, Spread spread = Spread::uniform) {
    return designed_grid(rows, columns, low, high, [&](Random& random, Grid& cells) {
      for (Int& value : cells.values) value = random.integer(low, high, spread);
    });
  }

  // `design(Random&, std::vector<Int>&)` sets the fresh values, which start as the simplest. Only
  // its result is recorded and a replay skips it, so it may not be what makes the input valid.
  template <class Design>
  std::vector<Int> designed_array(Int length, Int low, Int high, const Design& design) {
    detail::require_within("array", "the length", length, 0, kMaxValues);
    return block("array", Kind::array, 1, length, low, high,
                 [&](Grid& cells) { design(random_, cells.values); })
        .values;
  }

  // The same with `design(Random&, Grid&)`.
  template <class Design>
  Grid designed_grid(Int rows, Int columns, Int low, Int high, const Design& design) {
    detail::require_within("grid", "the number of rows", rows, 0, kMaxValues);
    detail::require_within("grid", "the number of columns", columns, 0,
                           kMaxValues / (rows == 0 ? 1 : rows));
    return block("grid", Kind::grid, rows, columns, low, high,
                 [&](Grid& cells) { design(random_, cells); });
  }

  std::string string(Int length, std::string_view alphabet = "abcdefghijklmnopqrstuvwxyz") {
    const auto letters = static_cast<Int>(alphabet.size());
    detail::require_within("string", "the length", length, 0, kMaxValues);
    detail::require_within("string", "the alphabet's size", letters, 1, kMaxValues);
    std::string text;
    for (const Int index : array(length, 0, letters - 1)) text.push_back(alphabet[index]);
    return text;
  }

  // Of 1..length.
  std::vector<Int> permutation(Int length) {
    detail::require_within("permutation", "the length", length, 0, kMaxValues);
    return detail::ranks(
        designed_array(length, 0, detail::kMaxKey, [&](Random& random, std::vector<Int>& keys) {
          keys = detail::shuffled_keys(random, length);
        }));
  }

  std::vector<Edge> tree(Int vertices) {
    detail::require_within("tree", "the number of vertices", vertices, 1, kMaxRows);
    detail::EdgeList list;
    list.add_tree(tree_block(vertices));
    return list.sorted();
  }

  // Undirected, with no loop and no repeated edge.
  std::vector<Edge> graph(Int vertices, Int edges, Connected connected = Connected::no) {
    detail::require_within("graph", "the number of vertices", vertices, 1, kMaxRows);
    const Int spanning = connected == Connected::yes ? vertices - 1 : 0;
    detail::require_within("graph", "the number of edges", edges, spanning,
                           clamp(vertices * (vertices - 1) / 2, 0, kMaxRows));
    detail::EdgeList list;
    if (connected == Connected::yes) list.add_tree(tree_block(vertices));
    const auto design = [&](Random& random, Grid& cells) {
      for (Int row = 0; row < cells.rows; ++row) {
        const Int from = random.integer(0, vertices - 1);
        cells(row, detail::kFrom) = from;
        cells(row, detail::kTo) = (from + random.integer(1, vertices - 1)) % vertices;
        cells(row, detail::kPlace) = random.integer(0, detail::kMaxKey);
      }
    };
    list.add_distinct(designed_grid(edges - spanning, detail::kColumns, 0, detail::kMaxKey, design),
                      vertices);
    return list.sorted();
  }

 private:
  static constexpr Int kMaxRows = kMaxValues / detail::kColumns;

  Grid tree_block(Int vertices) {
    return designed_grid(vertices, detail::kColumns, 0, detail::kMaxKey, detail::design_tree);
  }

  template <class Fresh>
  Int scalar(const char* function, Kind kind, Int low, Int high, const Fresh& fresh) {
    return block(function, kind, 1, 1, low, high, [&](Grid& cell) { cell(0, 0) = fresh(); })(0, 0);
  }

  template <class Fill>
  Grid block(const char* function, Kind kind, Int rows, Int columns, Int low, Int high,
             const Fill& fill) {
    detail::require_range(function, low, high);
    Grid cells{rows, columns, std::vector<Int>(rows * columns, simplest(low, high))};
    if (replay_) {
      replay_into(cells, low, high);
    } else {
      fill(cells);
      check_fresh(function, cells, rows * columns, low, high);
    }
    if (recording_ == Recording::on) {
      tape_.push_back({low, high, rows, columns, cells.values, kind});
    }
    return cells;
  }

  static void check_fresh(const char* function, const Grid& cells, Int count, Int low, Int high) {
    detail::require_within(function, "the number of designed values",
                           static_cast<Int>(cells.values.size()), count, count);
    for (const Int value : cells.values) {
      if (value < low || value > high) {
        detail::require_within(function, "a designed value", value, low, high);
      }
    }
  }

  void replay_into(Grid& cells, Int low, Int high) {
    if (replayed_ == replay_->size()) return;
    const Block& recorded = (*replay_)[replayed_++];
    const auto held = static_cast<Int>(recorded.values.size());
    for (Int row = 0; row < cells.rows && row < recorded.rows; ++row) {
      for (Int column = 0; column < cells.columns && column < recorded.columns; ++column) {
        const Int index = row * recorded.columns + column;
        if (index >= held) return;
        cells(row, column) = clamp(recorded.values[index], low, high);
      }
    }
  }

  Random random_;
  int scale_;
  std::optional<Tape> replay_;
  std::size_t replayed_ = 0;
  Recording recording_;
  Tape tape_;
};

}  // namespace draw
