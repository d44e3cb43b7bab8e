// Draws one line of live progress on stderr, if that is a terminal.
#pragma once

#include <mutex>
#include <string>

#include "base/progress.hpp"
#include "base/units.hpp"

namespace grader {

// ", about 40 s left", given that the steps so far took `spent`. Empty if it is too early to tell.
std::string time_left_text(const Progress& progress, Duration spent, Duration since_last_step);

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
  std::size_t done_ = 0;
  Clock::time_point last_ = Clock::now(), began_ = last_, advanced_ = last_;
};

}  // namespace grader
