// A castle is drawn as one grid, its plan, in which a cell holds only its east and south walls.
// Every wall is thus stated once, any values make a consistent castle, and deleting a row or a
// column keeps the walls of the rest.
#pragma once

#include <vector>

#include "draw.hpp"

namespace castle {

using draw::Grid;
using draw::Int;
using draw::Random;

inline constexpr Int kMaxSide = 50;

// The bits of a plan's cell.
inline constexpr Int kEast = 1, kSouth = 2, kBoth = kEast | kSouth;

// Cells are numbered row after row. `first` is west or north of `second`.
struct Wall {
  Int first = 0;
  Int second = 0;
  Int side = kEast;
};

// Every place where an inner wall can stand.
inline std::vector<Wall> inner_walls(const Grid& plan) {
  std::vector<Wall> walls;
  for (Int cell = 0; cell < plan.rows * plan.columns; ++cell) {
    if (cell % plan.columns + 1 < plan.columns) walls.push_back({cell, cell + 1, kEast});
    if (cell / plan.columns + 1 < plan.rows) walls.push_back({cell, cell + plan.columns, kSouth});
  }
  return walls;
}

// Union-find over cells.
class Rooms {
 public:
  explicit Rooms(Int cells) : links_(cells, -1), count_(cells) {}

  Int count() const { return count_; }
  Int area(Int cell) { return -links_[root(cell)]; }
  bool same(Int a, Int b) { return root(a) == root(b); }

  void join(Int a, Int b) {
    if (same(a, b)) return;
    const bool a_larger = area(a) >= area(b);
    const Int kept = root(a_larger ? a : b);
    const Int absorbed = root(a_larger ? b : a);
    links_[kept] += links_[absorbed];
    links_[absorbed] = kept;
    --count_;
  }

 private:
  Int root(Int cell) const {
    while (links_[cell] >= 0) cell = links_[cell];
    return cell;
  }

  std::vector<Int> links_;  // The parent, or at a root minus the area.
  Int count_;
};

// Starts with every wall standing and, in random order, opens those between two rooms for which
// `may_join(rooms, wall)` holds. Each room is then a maze; `open_percent` of the walls left inside
// rooms are opened too.
template <class Rule>
void carve(Random& random, Grid& plan, Int open_percent, const Rule& may_join) {
  for (Int& cell : plan.values) cell = kBoth;
  std::vector<Wall> walls = inner_walls(plan);
  random.shuffle(walls);
  Rooms rooms(plan.rows * plan.columns);
  for (const Wall& wall : walls) {
    if (rooms.same(wall.first, wall.second) || !may_join(rooms, wall)) continue;
    rooms.join(wall.first, wall.second);
    plan.values[wall.first] &= ~wall.side;
  }
  for (const Wall& wall : walls) {
    if (rooms.same(wall.first, wall.second) && random.chance(open_percent, 100)) {
      plan.values[wall.first] &= ~wall.side;
    }
  }
}

// Exactly `count` rooms, of uneven areas.
inline void carve_rooms(Random& random, Grid& plan, Int open_percent, Int count) {
  carve(random, plan, open_percent,
        [&](Rooms& rooms, const Wall&) { return rooms.count() > count; });
}

// Rooms of at most `largest` cells, and so many near-ties.
inline void carve_small_rooms(Random& random, Grid& plan, Int open_percent, Int largest) {
  carve(random, plan, open_percent, [&](Rooms& rooms, const Wall& wall) {
    return rooms.area(wall.first) + rooms.area(wall.second) <= largest;
  });
}

// Walls off the last cell of a castle that is one room.
inline void ensure_two_rooms(Grid& plan) {
  const std::vector<Wall> walls = inner_walls(plan);
  const Int cells = plan.rows * plan.columns;
  Rooms rooms(cells);
  for (const Wall& wall : walls) {
    if ((plan.values[wall.first] & wall.side) == 0) rooms.join(wall.first, wall.second);
  }
  if (rooms.count() > 1) return;
  for (const Wall& wall : walls) {
    if (wall.second == cells - 1) plan.values[wall.first] |= wall.side;
  }
}

// Prints a valid castle for any plan of two cells or more.
inline void print_castle(Grid plan) {
  ensure_two_rooms(plan);
  Grid cells = plan;
  for (Int row = 0; row < plan.rows; ++row) {
    for (Int column = 0; column < plan.columns; ++column) {
      const bool west = column == 0 || (plan(row, column - 1) & kEast) != 0;
      const bool north = row == 0 || (plan(row - 1, column) & kSouth) != 0;
      const bool east = column == plan.columns - 1 || (plan(row, column) & kEast) != 0;
      const bool south = row == plan.rows - 1 || (plan(row, column) & kSouth) != 0;
      cells(row, column) = (west ? 1 : 0) + (north ? 2 : 0) + (east ? 4 : 0) + (south ? 8 : 0);
    }
  }
  draw::print(plan.columns, plan.rows);
  draw::print_lines(cells);
}

}  // namespace castle
