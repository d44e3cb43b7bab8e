// A child's stderr: always drained, with only the head and the tail kept.
#pragma once

#include <string>

#include "base/fd.hpp"

namespace grader::launcher {

class ErrorLog {
 public:
  // Returns the end that the child writes to. Throws Failure.
  int open();
  int descriptor() const { return pipe_.get(); }
  // Reads once, without blocking. False when there was nothing.
  bool drain();
  std::string finish();
  std::size_t total() const { return total_; }

 private:
  Fd pipe_;
  Fd writer_;  // held, or the pipe's end would wake the launcher just before the child's does
  std::string head_, tail_;
  std::size_t total_ = 0;
};

}  // namespace grader::launcher
