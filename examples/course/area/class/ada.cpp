#include <cstdio>
#include <iostream>

int main() {
  double radius;
  std::cout << "Enter a radius: " << std::flush;
  std::cin >> radius;
  if (radius < 0) {
    std::cerr << "The radius is negative\n";
    return 1;
  }
  std::printf("Area: %.2f\n", 3.14159265 * radius * radius);
}
