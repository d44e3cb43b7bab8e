#include "kit.h"

int main() {
  Reader1 in(std::cin);
  in.numbers(in.number(1, 100, "n"), -EDITION, 9, "a");
  in.end();
}
