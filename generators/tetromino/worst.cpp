// Boards built against one kind of mistake each: worst SEED kind=KIND [rows=N] [columns=M] [...].
// Each kind is described at its function.
#include <string>

#include "board.hpp"

namespace tetromino {
namespace {

// Decoys are cells of this value among ones, never four of them joined. The right answer covers
// at most three, so a program that counts a whole decoy prints too much.
constexpr Int kDecoy = 9;

Shape chosen_shape() {
  const std::string letter = draw::word_option("shape", {"I", "O", "T", "S", "Z", "L", "J"});
  const Int degrees = draw::option("degrees", 0);
  for (const Shape& shape : shapes()) {
    if (shape.letter == letter[0] && shape.degrees == degrees) return shape;
  }
  draw::fail("degrees must be 0 for O; 0 or 90 for I, S and Z; and 0, 90, 180 or 270 otherwise");
}

// One best placement: shape= degrees= at=, and the fields of Planting.
void planted(Random& random, Grid& board) {
  Planting planting;
  planting.shape = chosen_shape();
  const std::string at =
      draw::word_option("at", {"top-left", "top-right", "bottom-left", "bottom-right", "inside"});
  const Cell last{board.rows - planting.shape.height, board.columns - planting.shape.width};
  if (at == "inside") {
    if (last.row < 2 || last.column < 2) draw::fail("the board is too small for at=inside");
    // In the later half, so that a search meets the near-ties first and prunes by them.
    planting.corner.row = random.integer(last.row / 2, last.row - 1);
    planting.corner.column = random.integer(last.column / 2, last.column - 1);
  } else {
    planting.corner.row = at.find("top") == std::string::npos ? last.row : 0;
    planting.corner.column = at.find("left") == std::string::npos ? last.column : 0;
  }
  planting.low = draw::option("low", 2, 2, kMaxValue);
  planting.high = draw::option("high", planting.low, planting.low, kMaxValue);
  planting.floor = draw::option("floor", 1, 1, planting.low - 1);
  planting.rivals = draw::option("rivals", 0, 0, 10 * kMaxSide * kMaxSide);
  planting.ceiling = draw::option("ceiling", kMaxValue, 1, kMaxValue);
  plant(random, board, planting);
}

// Four distinct cells are joined exactly when three or more pairs of them share a side.
bool joined(const Cell (&cells)[4]) {
  int sides = 0;
  for (int i = 0; i < 4; ++i) {
    for (int j = 0; j < i; ++j) {
      const Int down = cells[i].row - cells[j].row;
      const Int across = cells[i].column - cells[j].column;
      if (down * down + across * across == 1) ++sides;
    }
  }
  return sides >= 3;
}

// A decoy of every four cells within a square of side box= that are no tetromino.
void impostors(Grid& board) {
  const Int box = draw::option("box", 4, 2, 5);
  const Int pitch = box + 1;
  const Int per_row = board.columns / pitch;
  Int count = 0;
  const auto stamp = [&](const Cell(&cells)[4]) {
    bool touches_left = false;
    for (const Cell& cell : cells) touches_left = touches_left || cell.column == 0;
    if (!touches_left || joined(cells)) return;
    if (count == board.rows / pitch * per_row) draw::fail("the board is too small for the decoys");
    for (const Cell& cell : cells) {
      board(count / per_row * pitch + cell.row, count % per_row * pitch + cell.column) = kDecoy;
    }
    ++count;
  };
  const auto cell = [&](Int index) { return Cell{index / box, index % box}; };
  for (Int a = 0; a < box; ++a) {
    for (Int b = a + 1; b < box * box; ++b) {
      for (Int c = b + 1; c < box * box; ++c) {
        for (Int d = c + 1; d < box * box; ++d) stamp({cell(a), cell(b), cell(c), cell(d)});
      }
    }
  }
}

// A decoy of every shape, cut at every place by an edge and continued from the opposite one: in
// the same row or column, as a negative index does in Python, and in the next row, as memory does.
void wrapped(Grid& board) {
  if (board.rows < 300 || board.columns < 200) draw::fail("kind=wrapped needs 300x200 or more");
  Cell next{5, 5};
  for (const Shape& shape : shapes()) {
    for (Int cut = 1; cut < shape.width; ++cut) {
      for (const Int drop : {0, 1}) {
        for (const Cell& part : shape.cells) {
          const Int column = (board.columns - cut + part.column) % board.columns;
          board(next.row + part.row + (part.column < cut ? 0 : drop), column) = kDecoy;
        }
        next.row += shape.height + drop + 1;
      }
    }
    for (Int cut = 1; cut < shape.height; ++cut) {
      for (const Cell& part : shape.cells) {
        board((board.rows - cut + part.row) % board.rows, next.column + part.column) = kDecoy;
      }
      next.column += shape.width + 1;
    }
  }
}

// The only large cell comes last. Until then the board's maximum promises every partial placement
// a win, so pruning by it cuts nothing.
void late_spike(Random& random, Grid& board) {
  fill(random, board, 1, 9);
  board.values.back() = kMaxValue;
}

// The best so far keeps improving, which defeats pruning by a local maximum too.
void rising(Grid& board) {
  for (Int row = 0; row < board.rows; ++row) {
    for (Int column = 0; column < board.columns; ++column) board(row, column) = 1 + row + column;
  }
}

// Every cell in low..high; with low = high, every placement ties.
void uniform(Random& random, Grid& board) {
  const Int low = draw::option("low", 1, 1, kMaxValue);
  fill(random, board, low, draw::option("high", kMaxValue, low, kMaxValue));
}

void design(Random& random, Grid& board) {
  const std::string kind = draw::word_option(
      "kind", {"planted", "impostors", "wrapped", "late-spike", "rising", "uniform"});
  if (kind == "planted") planted(random, board);
  if (kind == "impostors") impostors(board);
  if (kind == "wrapped") wrapped(board);
  if (kind == "late-spike") late_spike(random, board);
  if (kind == "rising") rising(board);
  if (kind == "uniform") uniform(random, board);
}

}  // namespace
}  // namespace tetromino

int main(int argc, char** argv) {
  using namespace tetromino;
  draw::init(argc, argv);
  const Int rows = draw::option("rows", kMaxSide, kMinSide, kMaxSide);
  const Int columns = draw::option("columns", kMaxSide, kMinSide, kMaxSide);
  print_board(draw::designed_grid(rows, columns, 1, kMaxValue, design));
}
