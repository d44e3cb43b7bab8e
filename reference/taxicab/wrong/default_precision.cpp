// expect: WA
// cout prints six significant digits unless told otherwise, too few from R = 6.
#include <iostream>

int main() {
  double radius = 0;
  std::cin >> radius;
  std::cout << 3.141592653589793 * radius * radius << '\n' << 2 * radius * radius << '\n';
}
