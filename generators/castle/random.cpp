// A random castle: random SEED [width=W] [height=H].
//
// The tape holds only the two sizes and the plan. How the walls were chosen is not recorded, so a
// shrinker edits the castle itself.
#include <string_view>

#include "plan.hpp"

namespace castle {
namespace {

// Separate densities for the two directions also give corridors.
void scatter_walls(Random& random, Grid& plan) {
  const Int east = random.integer(0, 100, draw::Spread::edges);
  const Int south = random.chance(1, 2) ? east : random.integer(0, 100, draw::Spread::edges);
  for (Int& cell : plan.values) {
    if (random.chance(east, 100)) cell |= kEast;
    if (random.chance(south, 100)) cell |= kSouth;
  }
}

void design(Random& random, Grid& plan) {
  const Int cells = plan.rows * plan.columns;
  const Int open_percent = random.integer(0, 100, draw::Spread::edges);
  const Int few = random.integer(0, cells - 2, draw::Spread::small);
  const Int style = random.integer(0, 4);
  if (style == 0) {
    carve_rooms(random, plan, open_percent, 2 + few);
  } else if (style == 1) {
    carve_rooms(random, plan, open_percent, cells - few);
  } else if (style == 2) {
    carve_small_rooms(random, plan, open_percent, 1 + few);
  } else {
    scatter_walls(random, plan);
  }
}

Int side(std::string_view key, Int least) {
  const Int given = draw::option(key, 0, least, kMaxSide);
  return given != 0 ? given : draw::size(least, kMaxSide);
}

}  // namespace
}  // namespace castle

int main(int argc, char** argv) {
  using namespace castle;
  draw::init(argc, argv);
  // One cell cannot be two rooms.
  const Int height = side("height", draw::option("width", 0) == 1 ? 2 : 1);
  const Int width = side("width", height == 1 ? 2 : 1);
  print_castle(draw::designed_grid(height, width, 0, kBoth, design));
}
