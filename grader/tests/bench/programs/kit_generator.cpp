#include "kit.h"

int main(int count, char** words) {
  start_generator(count, words);
  const int n = next_number(1, 8);
  std::cout << n << "\n";
  for (int i = 0; i < n; ++i) std::cout << next_number(-EDITION, 9) << " \n"[i + 1 == n];
}
