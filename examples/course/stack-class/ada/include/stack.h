#pragma once

class Stack {
 public:
  ~Stack();
  void push(int value);
  int pop();
  int size() const { return count; }

 private:
  struct Node {
    int value;
    Node* below;
  };
  Node* top = nullptr;
  int count = 0;
};
