// expect: WA
// A float holds about seven digits, and the largest area needs thirteen.
#include <cstdio>

int main() {
  float radius = 0;
  if (std::scanf("%f", &radius) != 1) return 1;
  std::printf("%.6f\n%.6f\n", 3.14159265358979F * radius * radius, 2 * radius * radius);
}
