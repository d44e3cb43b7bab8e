// expect: TLE MLE
// Allocates a new visited board for the search from every cell, and never frees it.
#include <cstdio>

namespace {

constexpr int kDown[] = {0, 1, 0, -1};
constexpr int kAcross[] = {1, 0, -1, 0};

int rows, columns, best;
int board[500][500];
bool** visited;

bool inside(int row, int column) {
  return row >= 0 && row < rows && column >= 0 && column < columns;
}

void extend(int row, int column, int length, int sum) {
  if (length == 4) {
    if (sum > best) best = sum;
    return;
  }
  visited[row][column] = true;
  for (int way = 0; way < 4; ++way) {
    const int r = row + kDown[way];
    const int c = column + kAcross[way];
    if (inside(r, c) && !visited[r][c]) extend(r, c, length + 1, sum + board[r][c]);
  }
  visited[row][column] = false;
}

void try_t(int row, int column) {
  for (int left_out = 0; left_out < 4; ++left_out) {
    int sum = board[row][column];
    int arms = 0;
    for (int way = 0; way < 4; ++way) {
      const int r = row + kDown[way];
      const int c = column + kAcross[way];
      if (way == left_out || !inside(r, c)) continue;
      sum += board[r][c];
      ++arms;
    }
    if (arms == 3 && sum > best) best = sum;
  }
}

}  // namespace

int main() {
  if (std::scanf("%d %d", &rows, &columns) != 2) return 1;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      if (std::scanf("%d", &board[row][column]) != 1) return 1;
    }
  }
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      visited = new bool*[rows];
      for (int r = 0; r < rows; ++r) visited[r] = new bool[columns]();
      extend(row, column, 1, board[row][column]);
      try_t(row, column);
    }
  }
  std::printf("%d\n", best);
}
