#include <stdio.h>
int main(int argc, char** argv) { printf("%s 2\n", argv[argc - 1]); }
