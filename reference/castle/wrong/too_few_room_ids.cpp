// expect: WA
// Keeps room numbers in a byte, though there can be 2,500 rooms.
#include <cstdio>

namespace {

constexpr int kMaxCells = 50 * 50;

int width, height;
int walls[kMaxCells];
unsigned char room_of[kMaxCells];  // From 1; 0 until the cell is reached.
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

int joined_area(int a, int b) {
  return room_of[a] == room_of[b] ? 0 : area[room_of[a]] + area[room_of[b]];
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
    area[rooms] = fill(cell, (rooms - 1) % 255 + 1);
    largest = larger(largest, area[rooms]);
  }

  int joined = 0;
  for (int cell = 0; cell < cells; ++cell) {
    if (cell % width + 1 < width) joined = larger(joined, joined_area(cell, cell + 1));
    if (cell + width < cells) joined = larger(joined, joined_area(cell, cell + width));
  }
  std::printf("%d\n%d\n%d\n", rooms, largest, joined);
}
