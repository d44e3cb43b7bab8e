#include <gtest/gtest.h>

#include <stdexcept>

#include "Stack.h"

TEST(Stack, HoldsManyValues) {
  Stack stack;
  for (int i = 0; i < 4321; ++i) stack.push(i);
  for (int i = 4320; i >= 0; --i) ASSERT_EQ(stack.pop(), i);
}

TEST(Stack, RefusesToPopNothing) { EXPECT_THROW(Stack().pop(), std::out_of_range); }
