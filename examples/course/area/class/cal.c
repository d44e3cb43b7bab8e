#include <stdio.h>

int main(void) {
  double r;
  printf("r = ");
  scanf("%lf", &r);
  printf("Area: %.2f\n", 3.14159265 * r * r);
  return 0;
}
