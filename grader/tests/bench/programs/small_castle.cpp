// small_castle SEED prints a castle of 2 to 5 cells each way.
#include <cstdlib>
#include <iostream>
#include <random>

int main(int, char** argv) {
  std::mt19937 random(std::atoi(argv[1]));
  const int width = 2 + random() % 4, height = 2 + random() % 4;
  // One cell is walled in, so that there are two rooms.
  const int closet = random() % (width * height);
  int walls[25] = {};
  std::cout << width << " " << height << "\n";
  for (int cell = 0; cell < width * height; ++cell) {
    const bool last_in_row = cell % width == width - 1;
    if (cell % width == 0 || walls[cell - 1] & 4) walls[cell] |= 1;
    if (cell < width || walls[cell - width] & 8) walls[cell] |= 2;
    if (last_in_row || cell == closet || cell + 1 == closet || random() % 2) walls[cell] |= 4;
    if (cell / width == height - 1 || cell == closet || cell + width == closet || random() % 2) {
      walls[cell] |= 8;
    }
    std::cout << walls[cell] << (last_in_row ? "\n" : " ");
  }
}
