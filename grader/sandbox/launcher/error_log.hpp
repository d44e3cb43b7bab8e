// A child's stderr: always drained, with only the head and the tail kept.
#pragma once

#include <string>

#include "base/fd.hpp"

namespace grader::launcher {

class ErrorLog {
 public:
  // Returns the end that the child writes to. Throws Failure.
  Fd open();
  int descriptor() const { return pipe_.get(); }  // -1 once every writer has closed it
  // Reads once, without blocking. False when there was nothing.
  bool drain();
  std::string finish();
  std::size_t total() const { return total_; }

 private:
  Fd pipe_;
  std::string head_, tail_;
  std::size_t total_ = 0;
};

}  // namespace grader::launcher
