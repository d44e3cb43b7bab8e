// expect: WA
// Remembers only the last neighbour found for each room.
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
  static int neighbour[kMaxCells + 1];
  for (int cell = 0; cell < cells; ++cell) {
    const int room = room_of[cell];
    if (cell % width + 1 < width && room_of[cell + 1] != room) neighbour[room] = room_of[cell + 1];
    if (cell + width < cells && room_of[cell + width] != room)
      neighbour[room] = room_of[cell + width];
  }
  for (int room = 1; room <= rooms; ++room)
    joined = larger(joined, area[room] + area[neighbour[room]]);
  std::printf("%d\n%d\n%d\n", rooms, largest, joined);
}
