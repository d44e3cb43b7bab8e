#pragma once

class Stack {
 public:
  void push(int value);
  int pop();
  int size() const;
};
