// Defines the events that a progress display shows.
#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

namespace grader {

struct Progress {
  std::string_view activity;
  std::size_t done = 0;
  std::size_t total = 0;  // 0 if the total is not known
};

// Called from any worker.
using ProgressSink = std::function<void(const Progress&)>;

}  // namespace grader
