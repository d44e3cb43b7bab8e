#include <stack>
#include <stdexcept>
using namespace std;

class Stack {
  stack<int> inner;

 public:
  void push(int value) { inner.push(value); }
  int pop() {
    if (inner.empty()) throw out_of_range("empty");
    int top = inner.top();
    inner.pop();
    return top;
  }
  int size() const { return inner.size(); }
};
