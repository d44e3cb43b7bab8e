// Events for a progress display.
#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

namespace grader {

struct Progress {
  std::string_view activity;
  std::size_t done = 0;
  std::size_t total = 0;  // 0 when there is no end to measure against
};

// Called from any worker.
using ProgressSink = std::function<void(const Progress&)>;

}  // namespace grader
