// expect: WA
// One search with a "wall already broken" state breaks a different wall on every path, and so
// counts all the neighbouring rooms at once.
#include <cstdio>
#include <cstring>

namespace {

constexpr int kMaxCells = 50 * 50;

int width, height;
int walls[kMaxCells];
int room_of[kMaxCells];  // From 1; 0 until the cell is reached.
int area[kMaxCells + 1];

// The outer walls keep every step inside the castle.
int fill(int start, int room) {
  static int queue[kMaxCells];
  const int steps[] = {-1, -width, 1, width};
  int reached = 0;
  queue[reached++] = start;
  room_of[start] = room;
  for (int done = 0; done < reached; ++done) {
    const int cell = queue[done];
    for (int side = 0; side < 4; ++side) {
      const int next = cell + steps[side];
      if ((walls[cell] >> side & 1) != 0 || room_of[next] != 0) continue;
      room_of[next] = room;
      queue[reached++] = next;
    }
  }
  return reached;
}

bool seen[kMaxCells][2];

// The number of cells newly reached, with or without the wall broken.
int explore(int cell, bool broken) {
  if (seen[cell][broken]) return 0;
  int count = seen[cell][!broken] ? 0 : 1;
  seen[cell][broken] = true;
  const int steps[] = {-1, -width, 1, width};
  const bool inside[] = {cell % width > 0, cell >= width, cell % width + 1 < width,
                         cell + width < width * height};
  for (int side = 0; side < 4; ++side) {
    const bool wall = (walls[cell] >> side & 1) != 0;
    if (inside[side] && !(wall && broken)) count += explore(cell + steps[side], broken || wall);
  }
  return count;
}

int larger(int a, int b) { return a > b ? a : b; }

}  // namespace

int main() {
  if (std::scanf("%d %d", &width, &height) != 2) return 1;
  const int cells = width * height;
  for (int cell = 0; cell < cells; ++cell) {
    if (std::scanf("%d", &walls[cell]) != 1) return 1;
  }

  int rooms = 0;
  int largest = 0;
  for (int cell = 0; cell < cells; ++cell) {
    if (room_of[cell] != 0) continue;
    ++rooms;
    area[rooms] = fill(cell, rooms);
    largest = larger(largest, area[rooms]);
  }

  int joined = 0;
  for (int cell = 0; cell < cells; ++cell) {
    std::memset(seen, 0, sizeof seen);
    joined = larger(joined, explore(cell, false));
  }
  std::printf("%d\n%d\n%d\n", rooms, largest, joined);
}
