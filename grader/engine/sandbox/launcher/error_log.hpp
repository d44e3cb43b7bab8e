// Reads all of a child's stderr, so that it never blocks, and keeps only the head and the tail.
#pragma once

#include <string>

#include "base/fd.hpp"

namespace grader::engine::launcher {

class ErrorLog {
 public:
  // Returns the end that the child writes to. Throws Failure.
  int open();
  // Also writes the first `most` bytes to the file.
  void copy_to(Fd file, std::size_t most);
  int descriptor() const { return pipe_.get(); }
  // Reads once, without blocking. False when there was nothing.
  bool drain();
  std::string finish();
  std::size_t total() const { return total_; }

 private:
  Fd pipe_;
  Fd writer_;  // kept open, or the pipe's closing would wake us just before the child exits
  Fd copy_;
  std::string head_, tail_;
  std::size_t total_ = 0, most_copied_ = 0;
};

}  // namespace grader::engine::launcher
