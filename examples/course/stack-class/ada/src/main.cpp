#include "../include/stack.h"

int main() { Stack().push(1); }
