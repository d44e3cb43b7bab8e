// Joins each cell to its west and north neighbours as it is read, then looks across every wall.
#include <cstdio>

namespace {

constexpr int kWest = 1, kNorth = 2;

int parent[50 * 50];
int area[50 * 50];

int root(int cell) {
  while (parent[cell] != cell) cell = parent[cell] = parent[parent[cell]];
  return cell;
}

void join(int a, int b) {
  a = root(a);
  b = root(b);
  if (a == b) return;
  parent[a] = b;
  area[b] += area[a];
}

}  // namespace

int main() {
  int width = 0;
  int height = 0;
  if (std::scanf("%d %d", &width, &height) != 2) return 1;
  for (int cell = 0; cell < width * height; ++cell) {
    int walls = 0;
    if (std::scanf("%d", &walls) != 1) return 1;
    parent[cell] = cell;
    area[cell] = 1;
    if ((walls & kWest) == 0) join(cell, cell - 1);
    if ((walls & kNorth) == 0) join(cell, cell - width);
  }

  int rooms = 0;
  int largest = 0;
  int joined = 0;
  for (int cell = 0; cell < width * height; ++cell) {
    const int room = root(cell);
    if (room == cell) ++rooms;
    if (area[room] > largest) largest = area[room];
    const int others[] = {cell % width > 0 ? root(cell - 1) : room,
                          cell >= width ? root(cell - width) : room};
    for (const int other : others) {
      if (other != room && area[room] + area[other] > joined) joined = area[room] + area[other];
    }
  }
  std::printf("%d\n%d\n%d\n", rooms, largest, joined);
}
