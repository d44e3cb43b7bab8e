#include <stdio.h>

int main(void) {
  int low = 1, high = 100;
  for (char reply; low <= high;) {
    int guess = (low + high) / 2;
    printf("%d\n", guess);
    fflush(stdout);
    if (scanf(" %c", &reply) != 1 || reply == '=') break;
    if (reply == '<') high = guess - 1;
    if (reply == '>') low = guess + 1;
  }
}
