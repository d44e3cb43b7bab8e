#include <stdio.h>

int main(void) {
  int n;
  char extra;
  return scanf("%d %c", &n, &extra) == 1 && n >= 2 && n <= 1000 ? 42 : 43;
}
