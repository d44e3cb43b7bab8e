#include <vector>

#include "validate.hpp"

namespace {

using validate::Int;

constexpr Int kWest = 1, kNorth = 2, kEast = 4, kSouth = 8;

bool has(Int cell, Int wall) { return (cell & wall) != 0; }

// The walls are known to be consistent, so no step leaves the castle.
Int area_of_first_room(const std::vector<Int>& cells, Int width) {
  std::vector<char> seen(cells.size());
  std::vector<Int> room = {0};
  seen[0] = 1;
  for (std::size_t i = 0; i < room.size(); ++i) {
    const Int cell = room[i];
    const Int steps[][2] = {{kWest, -1}, {kNorth, -width}, {kEast, 1}, {kSouth, width}};
    for (const auto& [wall, step] : steps) {
      if (has(cells[cell], wall) || seen[cell + step] != 0) continue;
      seen[cell + step] = 1;
      room.push_back(cell + step);
    }
  }
  return static_cast<Int>(room.size());
}

}  // namespace

int main() {
  validate::Reader in;
  const Int width = in.integer("the width", 1, 50);
  in.space();
  const Int height = in.integer("the height", 1, 50);
  in.newline();

  std::vector<Int> cells;
  for (Int row = 0; row < height; ++row) {
    for (Int column = 0; column < width; ++column) {
      if (column != 0) in.space();
      const Int cell = in.integer("a cell", 0, 15);
      if (column == 0 && !has(cell, kWest)) in.fail("the outer west wall is missing");
      if (row == 0 && !has(cell, kNorth)) in.fail("the outer north wall is missing");
      if (column == width - 1 && !has(cell, kEast)) in.fail("the outer east wall is missing");
      if (row == height - 1 && !has(cell, kSouth)) in.fail("the outer south wall is missing");
      if (column > 0 && has(cell, kWest) != has(cells.back(), kEast)) {
        in.fail("this cell and the one to its west disagree about the wall between them");
      }
      if (row > 0 && has(cell, kNorth) != has(cells[cells.size() - width], kSouth)) {
        in.fail("this cell and the one to its north disagree about the wall between them");
      }
      cells.push_back(cell);
    }
    in.newline();
  }
  in.end();
  if (area_of_first_room(cells, width) == width * height) {
    validate::fail_at({2, 1}, "the castle is one room, but must have at least two");
  }
}
