#include <algorithm>
#include <cstdio>

int width, height, walls[50][50], room[50][50], area[2501];

void fill(int r, int c, int id) {
  if (room[r][c]) return;
  room[r][c] = id;
  ++area[id];
  if (!(walls[r][c] & 1)) fill(r, c - 1, id);
  if (!(walls[r][c] & 2)) fill(r - 1, c, id);
  if (!(walls[r][c] & 4)) fill(r, c + 1, id);
  if (!(walls[r][c] & 8)) fill(r + 1, c, id);
}

int main() {
  scanf("%d %d", &width, &height);
  for (int r = 0; r < height; ++r)
    for (int c = 0; c < width; ++c) scanf("%d", &walls[r][c]);
  int rooms = 0, largest = 0, joined = 0;
  for (int r = 0; r < height; ++r)
    for (int c = 0; c < width; ++c) {
      if (!room[r][c]) fill(r, c, ++rooms);
      int here = room[r][c];
      largest = std::max(largest, area[here]);
      if (c > 0) joined = std::max(joined, area[here] + area[room[r][c - 1]]);
      if (r > 0) joined = std::max(joined, area[here] + area[room[r - 1][c]]);
    }
  printf("%d\n%d\n%d\n", rooms, largest, joined);
}
