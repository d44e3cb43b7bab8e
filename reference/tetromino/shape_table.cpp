// Tries all 19 shapes everywhere. The table is derived, since typing it is where mistakes start.
#include <cstdio>

namespace {

constexpr int kMaxSide = 500;
constexpr int kShapeCount = 19;

// Padded with zeros. A shape that overhangs covers a part of some shape that does not, and values
// are positive, so it never wins.
constexpr int kStride = kMaxSide + 3;
int board[kStride * kStride];

struct Table {
  int count = 0;
  int offsets[kShapeCount][4] = {};
};

// Four cells are joined exactly when three or more pairs of them share a side. Cells are numbered
// within a 4x4 box, and a shape counts once: where it touches the box's top and left.
constexpr void add_if_tetromino(Table& table, const int (&cells)[4]) {
  int sides = 0;
  bool touches_left = false;
  for (int i = 0; i < 4; ++i) {
    touches_left = touches_left || cells[i] % 4 == 0;
    for (int j = 0; j < i; ++j) {
      const int gap = cells[i] - cells[j];
      if (gap == 4 || (gap == 1 && cells[i] % 4 != 0)) ++sides;
    }
  }
  if (sides < 3 || !touches_left) return;
  for (int i = 0; i < 4; ++i) table.offsets[table.count][i] = cells[i] / 4 * kStride + cells[i] % 4;
  ++table.count;
}

constexpr Table derive_table() {
  Table table;
  for (int a = 0; a < 4; ++a) {
    for (int b = a + 1; b < 16; ++b) {
      for (int c = b + 1; c < 16; ++c) {
        for (int d = c + 1; d < 16; ++d) add_if_tetromino(table, {a, b, c, d});
      }
    }
  }
  return table;
}

constexpr Table kTable = derive_table();
static_assert(kTable.count == kShapeCount);

// scanf would take most of the running time.
int read_number() {
  int letter = getchar_unlocked();
  while (letter != EOF && letter < '0') letter = getchar_unlocked();
  int value = 0;
  for (; letter >= '0'; letter = getchar_unlocked()) value = value * 10 + (letter - '0');
  return value;
}

}  // namespace

int main() {
  const int rows = read_number();
  const int columns = read_number();
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) board[row * kStride + column] = read_number();
  }
  int best = 0;
  for (int row = 0; row < rows; ++row) {
    for (const auto& shape : kTable.offsets) {
      for (int column = 0; column < columns; ++column) {
        const int* box = &board[row * kStride + column];
        const int sum = box[shape[0]] + box[shape[1]] + box[shape[2]] + box[shape[3]];
        if (sum > best) best = sum;
      }
    }
  }
  std::printf("%d\n", best);
}
