#include "Stack.h"

#include <stdexcept>

void Stack::push(int value) { values_.push_back(value); }

int Stack::pop() {
  if (values_.empty()) throw std::out_of_range("the stack is empty");
  const int top = values_.back();
  values_.pop_back();
  return top;
}

int Stack::size() const { return static_cast<int>(values_.size()); }
