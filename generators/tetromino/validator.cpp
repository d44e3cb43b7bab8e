#include "validate.hpp"

int main() {
  validate::Reader in;
  const validate::Int rows = in.integer("N", 4, 500);
  in.space();
  const validate::Int columns = in.integer("M", 4, 500);
  in.newline();
  for (validate::Int row = 0; row < rows; ++row) in.line("a cell", columns, 1, 1000);
  in.end();
}
