#include <gtest/gtest.h>

#include "Stack.h"

TEST(Stack, StartsEmpty) { EXPECT_EQ(Stack().size(), 0); }

TEST(Stack, PopsTheLastValueFirst) {
  Stack stack;
  stack.push(1);
  stack.push(2);
  EXPECT_EQ(stack.pop(), 2);
  EXPECT_EQ(stack.size(), 1);
}
