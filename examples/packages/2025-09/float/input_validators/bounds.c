#include <stdio.h>

int main(void) {
  long long a, b;
  char extra;
  if (scanf("%lld %lld %c", &a, &b, &extra) != 2) return 43;
  return a >= 1 && b >= 1 && a <= 1000 && b <= 1000 ? 42 : 43;
}
