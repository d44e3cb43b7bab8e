// expect: WA
// Rounding to three decimals can be off by five times the tolerance.
#include <cstdio>

int main() {
  double radius = 0;
  if (std::scanf("%lf", &radius) != 1) return 1;
  std::printf("%.3f\n%.3f\n", 3.141592653589793 * radius * radius, 2 * radius * radius);
}
