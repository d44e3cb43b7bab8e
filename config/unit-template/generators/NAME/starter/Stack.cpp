#include "Stack.h"

void Stack::push(int /*value*/) {}

int Stack::pop() { return 0; }

int Stack::size() const { return 0; }
