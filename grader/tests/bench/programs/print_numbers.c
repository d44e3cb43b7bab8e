// Reads COUNT DECIMALS BLANKS, and prints COUNT lines: each a number and then BLANKS blanks.
// With WRONG defined, the last number is wrong.
#include <stdio.h>

int main(void) {
  int count, decimals, blanks;
  if (scanf("%d %d %d", &count, &decimals, &blanks) != 3) return 1;
  unsigned long long state = 1;
  while (count-- > 0) {
    state = state * 6364136223846793005ULL + 1442695040888963407ULL;
    int number = (state >> 20) % 1000000000;
#ifdef WRONG
    if (count == 0) number ^= 64;
#endif
    if (decimals == 0) {
      printf("%d", number);
    } else {
      printf("%.*f", decimals, number / 1000003.0);
    }
    for (int i = 0; i < blanks; ++i) putchar(' ');
    putchar('\n');
  }
}
