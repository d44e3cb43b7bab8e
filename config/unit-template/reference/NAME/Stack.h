#pragma once

#include <vector>

class Stack {
 public:
  void push(int value);
  int pop();
  int size() const;

 private:
  std::vector<int> values_;
};
