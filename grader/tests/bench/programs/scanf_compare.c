// scanf_compare OUTPUT ANSWER TOLERANCE exits 0 if their numbers agree, and otherwise 1.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  FILE* output = fopen(argv[1], "r");
  FILE* answer = fopen(argv[2], "r");
  if (!output || !answer) return 2;
  const double tolerance = atof(argv[3]);
  double got, expected;
  while (fscanf(answer, "%lf", &expected) == 1) {
    if (fscanf(output, "%lf", &got) != 1 || !(fabs(got - expected) <= tolerance)) return 1;
  }
  return fscanf(output, "%lf", &got) != EOF;
}
