// row_generator SEED prints a row of up to 10 numbers.
#include <bits/stdc++.h>

int main(int, char** argv) {
  std::mt19937 random(atoi(argv[1]));
  int n = 1 + random() % 10;
  std::cout << n << "\n";
  while (n--) std::cout << int(random() % 2001) - 1000 << (n ? " " : "\n");
}
