#include <stdio.h>

int up[2500], size[2500];

int find(int x) { return up[x] == x ? x : (up[x] = find(up[x])); }

void unite(int a, int b) {
  a = find(a), b = find(b);
  if (a != b) up[a] = b, size[b] += size[a];
}

int main(void) {
  int w, h, rooms = 0, largest = 0, joined = 0;
  scanf("%d %d", &w, &h);
  for (int i = 0, walls; i < w * h; ++i) {
    scanf("%d", &walls);
    up[i] = i, size[i] = 1;
    if (!(walls & 1)) unite(i, i - 1);
    if (!(walls & 2)) unite(i, i - w);
  }
  for (int i = 0; i < w * h; ++i) {
    int a = find(i);
    rooms += a == i;
    if (size[a] > largest) largest = size[a];
    for (int k = 0; k < 2; ++k) {
      if (k ? i < w : i % w == 0 || i % w > 40) continue;
      int b = find(k ? i - w : i - 1);
      if (a != b && size[a] + size[b] > joined) joined = size[a] + size[b];
    }
  }
  printf("%d\n%d\n%d\n", rooms, largest, joined);
  return 0;
}
