// expect: WA
// Keeps the board in one flat array and never checks the column, so a shape can run off the right
// edge into the next row.
#include <cstdio>

// Each shape is four (row, column) pairs.
const int kShapes[][8] = {
    {0, 0, 0, 1, 0, 2, 0, 3},  // I
    {0, 0, 1, 0, 2, 0, 3, 0},  // I
    {0, 0, 0, 1, 1, 0, 1, 1},  // O
    {0, 0, 0, 1, 0, 2, 1, 1},  // T
    {0, 1, 1, 0, 1, 1, 2, 1},  // T
    {0, 1, 1, 0, 1, 1, 1, 2},  // T
    {0, 0, 1, 0, 1, 1, 2, 0},  // T
    {0, 1, 0, 2, 1, 0, 1, 1},  // S
    {0, 0, 1, 0, 1, 1, 2, 1},  // S
    {0, 0, 0, 1, 1, 1, 1, 2},  // Z
    {0, 1, 1, 0, 1, 1, 2, 0},  // Z
    {0, 0, 1, 0, 2, 0, 2, 1},  // L
    {0, 0, 0, 1, 0, 2, 1, 0},  // L
    {0, 0, 0, 1, 1, 1, 2, 1},  // L
    {0, 2, 1, 0, 1, 1, 1, 2},  // L
    {0, 1, 1, 1, 2, 0, 2, 1},  // J
    {0, 0, 1, 0, 1, 1, 1, 2},  // J
    {0, 0, 0, 1, 1, 0, 2, 0},  // J
    {0, 0, 0, 1, 0, 2, 1, 2},  // J
};

int board[504 * 504];

int main() {
  int rows, columns;
  if (std::scanf("%d %d", &rows, &columns) != 2) return 1;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      if (std::scanf("%d", &board[row * columns + column]) != 1) return 1;
    }
  }
  int best = 0;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      for (const auto& shape : kShapes) {
        int sum = 0;
        for (int i = 0; i < 8; i += 2)
          sum += board[(row + shape[i]) * columns + column + shape[i + 1]];
        if (sum > best) best = sum;
      }
    }
  }
  std::printf("%d\n", best);
}
