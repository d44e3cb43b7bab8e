// A random board: random SEED [rows=N] [columns=M].
//
// The tape holds only the two sizes and the cells. How the cells were chosen is not recorded, so
// a shrinker edits the board itself.
#include "board.hpp"

namespace tetromino {
namespace {

// Uniform boards hide most mistakes, since some other placement ties or wins.
void plant_any_shape(Random& random, Grid& board, Int top) {
  const std::vector<Shape> all = shapes();
  Planting planting;
  planting.shape = all[random.integer(0, static_cast<Int>(all.size()) - 1)];
  planting.corner.row = random.integer(0, board.rows - planting.shape.height, draw::Spread::edges);
  planting.corner.column =
      random.integer(0, board.columns - planting.shape.width, draw::Spread::edges);
  planting.high = top;
  planting.low = random.integer(2, top, draw::Spread::edges);
  planting.ceiling = random.chance(1, 2) ? top : kMaxValue;
  // Capped, since a rival costs as much as a hundred plain cells.
  planting.rivals = random.chance(1, 2) ? 0 : draw::clamp(board.rows * board.columns, 0, 1000);
  plant(random, board, planting);
}

// A few large cells among ones reward whatever counts a cell twice or joins cells that are apart.
void scatter(Random& random, Grid& board, Int top) {
  const Int spikes = random.integer(1, board.rows * board.columns / 2, draw::Spread::small);
  const draw::Spread spread = random.chance(1, 2) ? draw::Spread::edges : draw::Spread::uniform;
  for (Int i = 0; i < spikes; ++i) {
    const Int row = random.integer(0, board.rows - 1, spread);
    const Int column = random.integer(0, board.columns - 1, spread);
    board(row, column) = top;
  }
}

void design(Random& random, Grid& board) {
  const Int top =
      random.chance(1, 3) ? kMaxValue : random.integer(2, kMaxValue, draw::Spread::small);
  const Int style = random.integer(0, 3);
  if (style == 0) {
    fill(random, board, random.chance(1, 2) ? 1 : random.integer(1, top), top);
  } else if (style == 1) {
    scatter(random, board, top);
  } else {
    plant_any_shape(random, board, top);
  }
}

Int side(std::string_view key) {
  const Int given = draw::option(key, 0, kMinSide, kMaxSide);
  return given != 0 ? given : draw::size(kMinSide, kMaxSide);
}

}  // namespace
}  // namespace tetromino

int main(int argc, char** argv) {
  using namespace tetromino;
  draw::init(argc, argv);
  const Int rows = side("rows");
  const Int columns = side("columns");
  print_board(draw::designed_grid(rows, columns, 1, kMaxValue, design));
}
