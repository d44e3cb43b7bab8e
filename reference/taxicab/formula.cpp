// The taxicab circle is a square with diagonals of 2R, so its area is 2R^2.
#include <cstdio>

int main() {
  // This output is the answer that others are measured against. With long double and ten decimals
  // its own error is a millionth of the tolerance.
  constexpr long double kPi = 3.14159265358979323846264338327950288L;
  int radius = 0;
  if (std::scanf("%d", &radius) != 1) return 1;
  const long double square = radius * radius;
  std::printf("%.10Lf\n%.10Lf\n", kPi * square, 2 * square);
}
