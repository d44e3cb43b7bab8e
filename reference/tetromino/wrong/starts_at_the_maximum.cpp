// expect: WA
// Assumes that the best placement covers a largest cell.
#include <cstdio>

namespace {

constexpr int kDown[] = {0, 1, 0, -1};
constexpr int kAcross[] = {1, 0, -1, 0};

int rows, columns, largest, best;
int board[500][500];
bool taken[500][500];

void extend(int row, int column, int count, int sum) {
  if (sum + (4 - count) * largest <= best) return;
  if (count == 4) {
    best = sum;
    return;
  }
  for (int way = 0; way < 4; ++way) {
    const int r = row + kDown[way];
    const int c = column + kAcross[way];
    if (r < 0 || r >= rows || c < 0 || c >= columns || taken[r][c]) continue;
    taken[r][c] = true;
    if (count <= 2) extend(row, column, count + 1, sum + board[r][c]);
    extend(r, c, count + 1, sum + board[r][c]);
    taken[r][c] = false;
  }
}

}  // namespace

int main() {
  if (std::scanf("%d %d", &rows, &columns) != 2) return 1;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      if (std::scanf("%d", &board[row][column]) != 1) return 1;
      if (board[row][column] > largest) largest = board[row][column];
    }
  }
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      if (board[row][column] < largest) continue;
      taken[row][column] = true;
      extend(row, column, 1, board[row][column]);
      taken[row][column] = false;
    }
  }
  std::printf("%d\n", best);
}
