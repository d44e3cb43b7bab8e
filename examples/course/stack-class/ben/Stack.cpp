#include "Stack.h"

void Stack::push(int value) {
  if (!values) values = new int[10000];
  values[used++] = value;
}

int Stack::pop() {
  int unused;
  return values[--used];
}
