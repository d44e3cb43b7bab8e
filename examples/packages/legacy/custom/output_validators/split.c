#include <stdio.h>

int main(int argc, char** argv) {
  int n;
  if (argc < 4 || fscanf(fopen(argv[1], "r"), "%d", &n) != 1) return 1;
  int a, b;
  char extra;
  if (scanf("%d %d %c", &a, &b, &extra) != 2) return 43;
  return a > 0 && b > 0 && a == n - b ? 42 : 43;
}
