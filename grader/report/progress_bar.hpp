// One live line on stderr, drawn only on a terminal.
#pragma once

#include <mutex>

#include "base/units.hpp"
#include "model/progress.hpp"

namespace grader {

class ProgressBar {
 public:
  explicit ProgressBar(bool wanted);
  ~ProgressBar() { clear(); }

  void show(const Progress& progress);  // from any thread
  void clear();

 private:
  bool enabled_;
  bool drawn_ = false;
  std::mutex mutex_;
  std::string activity_;
  Clock::time_point last_ = Clock::now();
};

}  // namespace grader
