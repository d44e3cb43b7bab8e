#include <stdio.h>

int main(int argc, char** argv) {
  int n;
  if (argc < 4 || fscanf(fopen(argv[1], "r"), "%d", &n) != 1) return 1;
  for (int turn = 0, guess; turn < 7 && scanf("%d", &guess) == 1; ++turn) {
    puts(n < guess ? "<" : n > guess ? ">" : "=");
    fflush(stdout);
    if (guess == n) return 42;
  }
  return 43;
}
