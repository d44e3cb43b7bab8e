// Removes each wall in turn and fills again from beside it: at most 4,900 fills of 2,500 cells.
#include <cstdio>

namespace {

constexpr int kDown[] = {0, -1, 0, 1};
constexpr int kAcross[] = {-1, 0, 1, 0};
constexpr int kEast = 2, kSouth = 3;

int walls[50][50];
int seen_in[50][50];  // The last pass that reached the cell, so that nothing needs clearing.
int pass = 1;

int fill(int row, int column) {
  if (seen_in[row][column] == pass) return 0;
  seen_in[row][column] = pass;
  int area = 1;
  for (int side = 0; side < 4; ++side) {
    if ((walls[row][column] >> side & 1) == 0)
      area += fill(row + kDown[side], column + kAcross[side]);
  }
  return area;
}

// The fill starts at this cell, so the wall need only be opened from this side.
int area_without_wall(int row, int column, int side) {
  const int before = walls[row][column];
  if ((before >> side & 1) == 0) return 0;
  walls[row][column] &= ~(1 << side);
  ++pass;
  const int area = fill(row, column);
  walls[row][column] = before;
  return area;
}

int larger(int a, int b) { return a > b ? a : b; }

}  // namespace

int main() {
  int width = 0;
  int height = 0;
  if (std::scanf("%d %d", &width, &height) != 2) return 1;
  for (int row = 0; row < height; ++row) {
    for (int column = 0; column < width; ++column) {
      if (std::scanf("%d", &walls[row][column]) != 1) return 1;
    }
  }

  int rooms = 0;
  int largest = 0;
  for (int row = 0; row < height; ++row) {
    for (int column = 0; column < width; ++column) {
      const int area = fill(row, column);
      if (area > 0) ++rooms;
      largest = larger(largest, area);
    }
  }

  int joined = 0;
  for (int row = 0; row < height; ++row) {
    for (int column = 0; column < width; ++column) {
      if (column + 1 < width) joined = larger(joined, area_without_wall(row, column, kEast));
      if (row + 1 < height) joined = larger(joined, area_without_wall(row, column, kSouth));
    }
  }
  std::printf("%d\n%d\n%d\n", rooms, largest, joined);
}
