#include "../include/stack.h"

#include <stdexcept>

// Not with std::stack.
Stack::~Stack() {
  while (top) pop();
}

void Stack::push(int value) {
  top = new Node{value, top};
  ++count;
}

int Stack::pop() {
  if (!top) throw std::out_of_range("empty");
  const Node old = *top;
  delete top;
  top = old.below;
  --count;
  return old.value;
}
