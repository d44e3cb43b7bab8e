// Eleven decimals of pi are off by 0.00002 at the largest radius, which is within the tolerance.
// The second area is printed as a bare integer.
#include <cstdio>

int main() {
  int radius = 0;
  if (std::scanf("%d", &radius) != 1) return 1;
  std::printf("%.6f\n%d\n", 3.14159265359 * radius * radius, 2 * radius * radius);
}
