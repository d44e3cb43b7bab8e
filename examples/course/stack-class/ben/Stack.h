struct Stack {
  void push(int value);
  int pop();
  int size() const { return used; }

  int* values = nullptr;
  int used = 0;
};
