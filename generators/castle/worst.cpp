// Castles built against one kind of mistake each: worst SEED kind=KIND [width=W] [height=H] [...].
// Each kind is described at its function. Most take open=, the percentage of the needless walls
// inside rooms to leave out: 0 makes mazes, and 100 halls.
#include <string>
#include <vector>

#include "plan.hpp"

namespace castle {
namespace {

Int open_percent() { return draw::option("open", 100, 0, 100); }

Grid unlabelled(const Grid& plan) {
  return {plan.rows, plan.columns, std::vector<Int>(plan.values.size())};
}

// Joins neighbours of one label. Cells labelled 0 form rooms of at most `filler` cells.
void carve_labels(Random& random, Grid& plan, const Grid& labels, Int filler) {
  carve(random, plan, open_percent(), [&](Rooms& rooms, const Wall& wall) {
    const Int label = labels.values[wall.first];
    return label == labels.values[wall.second] &&
           (label != 0 || rooms.area(wall.first) + rooms.area(wall.second) <= filler);
  });
}

// The same from `label(row, column)`, with every unlabelled cell a room of its own.
template <class Label>
void carve_pattern(Random& random, Grid& plan, const Label& label) {
  Grid labels = unlabelled(plan);
  for (Int row = 0; row < plan.rows; ++row) {
    for (Int column = 0; column < plan.columns; ++column) labels(row, column) = label(row, column);
  }
  carve_labels(random, plan, labels, 1);
}

// Adds a random cell to room 1 or 2 that does not touch the other. False when there is none.
bool grow(Random& random, Grid& labels, const std::vector<Wall>& walls, Int room) {
  std::vector<Int> touched(labels.values.size());
  for (const Wall& wall : walls) {
    touched[wall.first] |= labels.values[wall.second];
    touched[wall.second] |= labels.values[wall.first];
  }
  std::vector<Int> candidates;
  for (Int cell = 0; cell < labels.rows * labels.columns; ++cell) {
    if (labels.values[cell] == 0 && touched[cell] == room) candidates.push_back(cell);
  }
  if (candidates.empty()) return false;
  labels.values[candidates[random.integer(0, static_cast<Int>(candidates.size()) - 1)]] = room;
  return true;
}

// One best wall, on the side= of the cell at row= and column= (from 1). It is the only wall between
// rooms of first= and second= cells, and all other rooms are smaller: at most filler= cells.
void best_wall(Random& random, Grid& plan) {
  const Int down = draw::word_option("side", {"east", "south"}) == "south" ? 1 : 0;
  const Int across = 1 - down;
  if (plan.rows == down || plan.columns == across) draw::fail("no inner wall is on that side");
  const Int row = draw::option("row", 1, 1, plan.rows - down) - 1;
  const Int column = draw::option("column", 1, 1, plan.columns - across) - 1;
  const Int first = draw::option("first", 2, 2, plan.rows * plan.columns);
  const Int second = draw::option("second", 2, 2, plan.rows * plan.columns);
  const Int filler = draw::option("filler", 1, 1, (first < second ? first : second) - 1);
  const std::vector<Wall> walls = inner_walls(plan);

  // Near a corner one room can shut the other in.
  for (int attempt = 0; attempt < 1000; ++attempt) {
    Grid labels = unlabelled(plan);
    labels(row, column) = 1;
    labels(row + down, column + across) = 2;
    bool grown = true;
    for (Int area = 1; grown && (area < first || area < second); ++area) {
      grown = (area >= first || grow(random, labels, walls, 1)) &&
              (area >= second || grow(random, labels, walls, 2));
    }
    if (grown) return carve_labels(random, plan, labels, filler);
  }
  draw::fail("rooms of those areas do not fit around that wall");
}

// One hall or maze, but for the closet at row= and column=: the largest room there can be.
void closet(Random& random, Grid& plan) {
  const Int closet_row = draw::option("row", plan.rows, 1, plan.rows) - 1;
  const Int closet_column = draw::option("column", plan.columns, 1, plan.columns) - 1;
  carve_pattern(random, plan, [&](Int row, Int column) {
    return row == closet_row && column == closet_column ? 0 : 1;
  });
}

// Fixed figures, named by figure=.
void figure(Random& random, Grid& plan) {
  const std::string name = draw::word_option(
      "figure",
      {"halves", "sides", "ends", "diagonal", "antidiagonal", "comb", "combs", "rings", "islands"});
  const Int height = plan.rows;
  const Int width = plan.columns;
  carve_pattern(random, plan, [&](Int row, Int column) -> Int {
    const bool north = row < height / 2;
    const bool west = column < width / 2;
    // Two rooms of one area, which a comparison of areas takes for the same room.
    if (name == "halves") return north ? 1 : 2;
    // Two large rooms that touch only for an index that wraps round, or that skips a cell.
    if (name == "sides") return column == width / 2 ? 0 : 1;
    if (name == "ends") return row == height / 2 ? 0 : 1;
    // Two large rooms that meet only at a point.
    if (name == "diagonal") return north == west ? 1 : 0;
    if (name == "antidiagonal") return north == west ? 0 : 1;
    // One room with over a thousand neighbours, of which the best is the last.
    if (name == "comb") {
      if (row == height - 1 && column >= width - 2) return 2;
      return column == 0 || (row % 3 == 0 && row < height - 1) ? 1 : 0;
    }
    // Two such rooms, which touch only after each has met all its other neighbours.
    if (name == "combs") {
      const bool tooth = row % 3 == 0 && column != width / 2;
      if (column == 0 || column == width - 1 || row == height - 1 || tooth) return west ? 1 : 2;
      return 0;
    }
    if (name == "rings") {
      const Int from_end = north ? row : height - 1 - row;
      const Int from_side = west ? column : width - 1 - column;
      return 1 + (from_end < from_side ? from_end : from_side);
    }
    // Many rooms of 9 among single cells, and a best pair, of 6 and 6, that is none of them.
    if (column >= width - 2) return row < height - 6 ? 0 : (row < height - 3 ? 2 : 3);
    return row % 4 == 3 || column % 4 == 3 || column == width - 3 ? 0 : 1;
  });
}

// Opens the walls along a straight line of cells.
void dig(Grid& plan, Int row, Int column, Int down, Int across) {
  const Int top = down < 0 ? row + down : row;
  const Int left = across < 0 ? column + across : column;
  for (Int i = 0; i < (down < 0 ? -down : down); ++i) plan(top + i, left) &= ~kSouth;
  for (Int i = 0; i < (across < 0 ? -across : across); ++i) plan(top, left + i) &= ~kEast;
}

// The corridors below run through every cell, so the last is walled off in printing. They are the
// deepest recursion, and the most rounds for a program that spreads labels until none changes.
void snake_by_rows(Grid& plan) {
  for (Int row = 0; row < plan.rows; ++row) {
    dig(plan, row, 0, 0, plan.columns - 1);
    // Counted from the bottom, so that the corridor ends in the last cell.
    if (row > 0) dig(plan, row, (plan.rows - row) % 2 == 1 ? 0 : plan.columns - 1, -1, 0);
  }
}

void snake_by_columns(Grid& plan) {
  for (Int column = 0; column < plan.columns; ++column) {
    dig(plan, 0, column, plan.rows - 1, 0);
    if (column > 0) dig(plan, (plan.columns - column) % 2 == 1 ? 0 : plan.rows - 1, column, 0, -1);
  }
}

// From the last cell, westward and inward.
void spiral(Grid& plan) {
  Int row = plan.rows - 1;
  Int column = plan.columns - 1;
  const auto go = [&](Int down, Int across) {
    dig(plan, row, column, down, across);
    row += down;
    column += across;
  };
  go(0, 1 - plan.columns);
  Int sign = 1;
  for (Int turn = 1; turn < plan.rows; ++turn, sign = -sign) {
    go(-sign * (plan.rows - turn), 0);
    if (turn >= plan.columns) break;
    go(0, sign * (plan.columns - turn));
  }
}

void dig_branches(Grid& plan, Int row, Int column, Int arm) {
  if (arm == 0) return;
  for (const Int across : {-arm, arm}) {
    dig(plan, row, column, 0, across);
    for (const Int down : {-arm, arm}) {
      dig(plan, row, column + across, down, 0);
      dig_branches(plan, row + down, column + across, arm / 2);
    }
  }
}

// A fractal with 256 tips at one distance from the first cell. A breadth-first queue holds them
// all at once, where a hall puts only about 50 in it.
void h_tree(Grid& plan) {
  if (plan.rows < 47 || plan.columns < 47) draw::fail("path=h-tree needs 47x47 or more");
  dig(plan, 0, 0, 0, 24);
  dig(plan, 0, 24, 24, 0);
  dig_branches(plan, 24, 24, 12);
}

// A corridor, named by path=.
void corridor(Grid& plan) {
  const std::string path = draw::word_option("path", {"rows", "columns", "spiral", "h-tree"});
  for (Int& cell : plan.values) cell = kBoth;
  if (path == "rows") snake_by_rows(plan);
  if (path == "columns") snake_by_columns(plan);
  if (path == "spiral") spiral(plan);
  if (path == "h-tree") h_tree(plan);
}

// A cell in a room of its own everywhere, but for one room of two at the first or last cells.
void domino(Random& random, Grid& plan) {
  const bool last = draw::word_option("at", {"first", "last"}) == "last";
  const Int start = last ? plan.rows * plan.columns - 2 : 0;
  carve(random, plan, 0,
        [&](Rooms&, const Wall& wall) { return wall.first == start && wall.second == start + 1; });
}

void design(Random& random, Grid& plan) {
  const Int cells = plan.rows * plan.columns;
  const std::string kind = draw::word_option(
      "kind", {"rooms", "small-rooms", "best-wall", "closet", "figure", "corridor", "domino"});
  if (kind == "rooms") {
    const Int count = draw::option("count", cells, 2, cells);
    carve_rooms(random, plan, open_percent(), count);
  }
  if (kind == "small-rooms") {
    const Int largest = draw::option("largest", 2, 1, cells);
    carve_small_rooms(random, plan, open_percent(), largest);
  }
  if (kind == "best-wall") best_wall(random, plan);
  if (kind == "closet") closet(random, plan);
  if (kind == "figure") figure(random, plan);
  if (kind == "corridor") corridor(plan);
  if (kind == "domino") domino(random, plan);
}

}  // namespace
}  // namespace castle

int main(int argc, char** argv) {
  using namespace castle;
  draw::init(argc, argv);
  const Int height = draw::option("height", kMaxSide, 1, kMaxSide);
  const Int width = draw::option("width", kMaxSide, height == 1 ? 2 : 1, kMaxSide);
  print_castle(draw::designed_grid(height, width, 0, kBoth, design));
}
