// The 19 shapes, and boards on which one placement of one of them is the only best.
#pragma once

#include <string_view>
#include <vector>

#include "draw.hpp"

namespace tetromino {

using draw::Grid;
using draw::Int;
using draw::Random;

inline constexpr Int kMinSide = 4;
inline constexpr Int kMaxSide = 500;
inline constexpr Int kMaxValue = 1000;

struct Cell {
  Int row = 0;
  Int column = 0;
};

// Cells are offsets from the top left of the bounding box.
struct Shape {
  char letter = 0;
  Int degrees = 0;  // Clockwise from the letter's picture in shapes().
  Int height = 0;
  Int width = 0;
  Cell cells[4];
};

inline Shape turned(const Shape& shape) {
  Shape next{shape.letter, shape.degrees + 90, shape.width, shape.height, {}};
  for (int i = 0; i < 4; ++i) {
    next.cells[i] = {shape.cells[i].column, shape.height - 1 - shape.cells[i].row};
  }
  return next;
}

inline std::vector<Shape> shapes() {
  struct Piece {
    char letter;
    int orientations;
    Int width;
    std::string_view picture;  // Row after row.
  };
  constexpr Piece kPieces[] = {{'I', 2, 4, "####"},   {'O', 1, 2, "####"},   {'T', 4, 3, "###.#."},
                               {'S', 2, 3, ".####."}, {'Z', 2, 3, "##..##"}, {'L', 4, 2, "#.#.##"},
                               {'J', 4, 2, ".#.###"}};
  std::vector<Shape> all;
  for (const Piece& piece : kPieces) {
    const auto area = static_cast<Int>(piece.picture.size());
    Shape shape{piece.letter, 0, area / piece.width, piece.width, {}};
    int count = 0;
    for (Int i = 0; i < area; ++i) {
      if (piece.picture[i] == '#') shape.cells[count++] = {i / piece.width, i % piece.width};
    }
    for (int i = 0; i < piece.orientations; ++i, shape = turned(shape)) all.push_back(shape);
  }
  return all;
}

inline void fill(Random& random, Grid& board, Int low, Int high) {
  for (Int& value : board.values) value = random.integer(low, high);
}

// The largest sum among the placements that cover `cell`.
inline Int best_through(const Grid& board, const std::vector<Shape>& all, Cell cell) {
  Int best = 0;
  for (const Shape& shape : all) {
    for (const Cell& anchor : shape.cells) {
      const Int top = cell.row - anchor.row;
      const Int left = cell.column - anchor.column;
      if (top < 0 || left < 0 || top + shape.height > board.rows ||
          left + shape.width > board.columns) {
        continue;
      }
      Int sum = 0;
      for (const Cell& part : shape.cells) sum += board(top + part.row, left + part.column);
      if (sum > best) best = sum;
    }
  }
  return best;
}

// The planted cells are in low..high, and the others start in floor..low-1. Then `rivals` cells,
// picked with repeats, rise to `ceiling` or until some placement is one short of the planted one.
struct Planting {
  Shape shape;
  Cell corner;  // Of the shape's bounding box.
  Int low = 2;
  Int high = 2;
  Int floor = 1;
  Int rivals = 0;
  Int ceiling = kMaxValue;
};

// The rivals make near-ties, and cells larger than any planted one, which mislead greedy searches
// and loose pruning. A program that overlooks the planted placement prints too little.
inline void plant(Random& random, Grid& board, const Planting& planting) {
  fill(random, board, planting.floor, planting.low - 1);
  Int best = 0;
  std::vector<char> planted(board.values.size());
  for (const Cell& part : planting.shape.cells) {
    const Int index =
        (planting.corner.row + part.row) * board.columns + planting.corner.column + part.column;
    planted[index] = 1;
    board.values[index] = random.integer(planting.low, planting.high);
    best += board.values[index];
  }
  const std::vector<Shape> all = shapes();
  for (Int i = 0; i < planting.rivals; ++i) {
    const Int index = random.integer(0, board.rows * board.columns - 1);
    Int& value = board.values[index];
    if (planted[index] != 0 || value >= planting.ceiling) continue;
    const Int slack =
        best - 1 - best_through(board, all, {index / board.columns, index % board.columns});
    value = draw::clamp(value + slack, value, planting.ceiling);
  }
}

inline void print_board(const Grid& board) {
  draw::print(board.rows, board.columns);
  draw::print_lines(board);
}

}  // namespace tetromino
