// Breadth-first search on a grid numbered from 1, then a look east and south from every cell.
#include <stdio.h>

#define SIDE 52
#define CELLS 2505

static const int dy[4] = {0, -1, 0, 1};
static const int dx[4] = {-1, 0, 1, 0};
static const int bit[4] = {1, 2, 4, 8};

static int map[SIDE][SIDE], id[SIDE][SIDE], size[CELLS];
static int qy[CELLS], qx[CELLS];

static void search(int y, int x, int room) {
  int head = 0, tail = 0;
  qy[tail] = y;
  qx[tail++] = x;
  id[y][x] = room;
  while (head < tail) {
    y = qy[head];
    x = qx[head++];
    size[room]++;
    for (int d = 0; d < 4; d++) {
      int ny = y + dy[d], nx = x + dx[d];
      if (!(map[y][x] & bit[d]) && !id[ny][nx]) {
        id[ny][nx] = room;
        qy[tail] = ny;
        qx[tail++] = nx;
      }
    }
  }
}

int main(void) {
  int w, h, rooms = 0, one = 0, two = 0;
  if (scanf("%d %d", &w, &h) != 2) return 1;
  for (int y = 1; y <= h; y++)
    for (int x = 1; x <= w; x++)
      if (scanf("%d", &map[y][x]) != 1) return 1;
  for (int y = 1; y <= h; y++)
    for (int x = 1; x <= w; x++)
      if (!id[y][x]) search(y, x, ++rooms);
  for (int y = 1; y <= h; y++) {
    for (int x = 1; x <= w; x++) {
      int here = id[y][x], east = id[y][x + 1], south = id[y + 1][x];
      if (size[here] > one) one = size[here];
      if (east != here && size[here] + size[east] > two) two = size[here] + size[east];
      if (south != here && size[here] + size[south] > two) two = size[here] + size[south];
    }
  }
  printf("%d\n%d\n%d\n", rooms, one, two);
  return 0;
}
