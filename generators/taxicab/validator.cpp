#include "validate.hpp"

int main() {
  validate::Reader in;
  in.integer("R", 1, 10000);
  in.newline();
  in.end();
}
