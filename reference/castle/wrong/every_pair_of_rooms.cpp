// expect: TLE
// Scans the whole castle for every pair of rooms: 2,500 cubed steps at worst.
#include <cstdio>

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

bool touch(int a, int b) {
  for (int cell = 0; cell < width * height; ++cell) {
    const int east = cell % width + 1 < width ? room_of[cell + 1] : 0;
    const int south = cell + width < width * height ? room_of[cell + width] : 0;
    if (room_of[cell] == a && (east == b || south == b)) return true;
  }
  return false;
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
  for (int a = 1; a <= rooms; ++a) {
    for (int b = 1; b <= rooms; ++b) {
      if (a != b && touch(a, b)) joined = larger(joined, area[a] + area[b]);
    }
  }
  std::printf("%d\n%d\n%d\n", rooms, largest, joined);
}
