// Every shape but the I is a box of 2x3 or 3x2 cells with two of them taken away. The board is
// searched for the wide boxes, and again after it has been transposed.
#include <stdio.h>

#define MAX 500

static int board[MAX][MAX], turned[MAX][MAX];
static int answer;

static void offer(int sum) {
  if (sum > answer) answer = sum;
}

static void search(int g[MAX][MAX], int rows, int columns) {
  for (int r = 0; r < rows; r++)
    for (int c = 3; c < columns; c++) offer(g[r][c - 3] + g[r][c - 2] + g[r][c - 1] + g[r][c]);
  for (int r = 0; r + 1 < rows; r++) {
    for (int c = 0; c + 2 < columns; c++) {
      const int *up = &g[r][c], *down = &g[r + 1][c];
      int top = up[0] + up[1] + up[2], bottom = down[0] + down[1] + down[2];
      for (int k = 0; k < 3; k++) {
        offer(top + down[k]);
        offer(bottom + up[k]);
      }
      offer(top + bottom - up[0] - down[2]);
      offer(top + bottom - up[2] - down[0]);
      offer(top + bottom - up[0] - down[0]);
      offer(top + bottom - up[2] - down[2]);
    }
  }
}

int main(void) {
  int rows, columns;
  if (scanf("%d %d", &rows, &columns) != 2) return 1;
  for (int r = 0; r < rows; r++) {
    for (int c = 0; c < columns; c++) {
      if (scanf("%d", &board[r][c]) != 1) return 1;
      turned[c][r] = board[r][c];
    }
  }
  search(board, rows, columns);
  search(turned, columns, rows);
  printf("%d\n", answer);
  return 0;
}
