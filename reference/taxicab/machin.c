// Sums Machin's series for pi, and adds up the square from odd numbers.
#include <stdio.h>

static double arctangent_of_inverse(int x) {
  double power = 1.0 / x, sum = 0;
  for (int k = 0; k < 10; k++) {
    double term = power / (2 * k + 1);
    sum += k % 2 == 0 ? term : -term;
    power /= x * x;
  }
  return sum;
}

int main(void) {
  int radius;
  if (scanf("%d", &radius) != 1) return 1;
  int square = 0;
  for (int odd = 1; odd < 2 * radius; odd += 2) square += odd;
  double pi = 16 * arctangent_of_inverse(5) - 4 * arctangent_of_inverse(239);
  printf("%.8f\n%d\n", pi * square, square + square);
  return 0;
}
