// No floating point: multiplies the digits of pi by the square, as on paper.
#include <stdio.h>

#define DECIMALS 12

static const int pi[] = {3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9};

int main(void) {
  int radius, digits[DECIMALS + 1];
  if (scanf("%d", &radius) != 1) return 1;
  int square = radius * radius, carry = 0;
  for (int i = DECIMALS; i > 0; i--) {
    carry += pi[i] * square;
    digits[i] = carry % 10;
    carry /= 10;
  }
  printf("%d.", carry + pi[0] * square);
  for (int i = 1; i <= 6; i++) putchar('0' + digits[i]);
  printf("\n%d\n", square << 1);
  return 0;
}
