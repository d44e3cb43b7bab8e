// expect: WA
// Pi as 3.14159265 is too coarse from R = 168.
#include <cstdio>

int main() {
  double radius = 0;
  if (std::scanf("%lf", &radius) != 1) return 1;
  std::printf("%.6f\n%.6f\n", 3.14159265 * radius * radius, 2 * radius * radius);
}
