// A wrong answer to almost any problem.
#include <cstdio>

int main() { std::puts("0"); }
