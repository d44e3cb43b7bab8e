// Every rule of the statement, so that no test can break one.
#include "validate.hpp"

int main() {
  validate::Reader in;
  const auto n = in.integer("n", 1, 100'000);
  in.newline();
  in.line("a number", n, -1'000'000'000, 1'000'000'000);
  in.end();
}
