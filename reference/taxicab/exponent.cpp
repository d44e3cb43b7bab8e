// Prints both areas with an exponent, as Java does for large doubles.
#include <cmath>
#include <cstdio>

int main() {
  double radius = 0;
  if (std::scanf("%lf", &radius) != 1) return 1;
  std::printf("%.15E\n%.15E\n", std::acos(-1.0) * radius * radius, 2 * radius * radius);
}
