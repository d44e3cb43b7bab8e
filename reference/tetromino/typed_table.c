// All 19 shapes typed out, each as three steps from its first cell in reading order.
#include <stdio.h>

static const int shape[19][3][2] = {
    {{0, 1}, {0, 2}, {0, 3}},  {{1, 0}, {2, 0}, {3, 0}},    // I
    {{0, 1}, {1, 0}, {1, 1}},                               // O
    {{0, 1}, {0, 2}, {1, 1}},  {{1, -1}, {1, 0}, {2, 0}},   // T
    {{1, -1}, {1, 0}, {1, 1}}, {{1, 0}, {1, 1}, {2, 0}},    //
    {{0, 1}, {1, -1}, {1, 0}}, {{1, 0}, {1, 1}, {2, 1}},    // S
    {{0, 1}, {1, 1}, {1, 2}},  {{1, -1}, {1, 0}, {2, -1}},  // Z
    {{1, 0}, {2, 0}, {2, 1}},  {{0, 1}, {0, 2}, {1, 0}},    // L
    {{0, 1}, {1, 1}, {2, 1}},  {{1, -2}, {1, -1}, {1, 0}},  //
    {{1, 0}, {2, -1}, {2, 0}}, {{1, 0}, {1, 1}, {1, 2}},    // J
    {{0, 1}, {1, 0}, {2, 0}},  {{0, 1}, {0, 2}, {1, 2}},
};

static int a[500][500];

int main(void) {
  int n, m, best = 0;
  if (scanf("%d %d", &n, &m) != 2) return 1;
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      if (scanf("%d", &a[i][j]) != 1) return 1;
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < m; j++) {
      for (int s = 0; s < 19; s++) {
        int sum = a[i][j], k = 0;
        for (; k < 3; k++) {
          int y = i + shape[s][k][0], x = j + shape[s][k][1];
          if (y >= n || x < 0 || x >= m) break;
          sum += a[y][x];
        }
        if (k == 3 && sum > best) best = sum;
      }
    }
  }
  printf("%d\n", best);
  return 0;
}
