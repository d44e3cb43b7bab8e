// Defines the time, memory and output that one run may use.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/units.hpp"

namespace grader::engine {

struct Limits {
  Duration cpu = std::chrono::seconds(2);  // of all threads together
  Bytes memory = mebibytes(256);           // resident, at the peak
  Bytes output = mebibytes(64);
  Bytes scratch = mebibytes(64);

  // Stops programs that sleep. Time spent waiting for a processor does not count towards it.
  Duration wall() const { return cpu * 3 / 2 + std::chrono::seconds(1); }
};

// What a language gets on top of a problem's limits.
struct Allowance {
  double time_factor = 1;
  Duration extra_time{0};
  double memory_factor = 1;
  Bytes extra_memory{};

  Limits apply(Limits limits) const;
};

}  // namespace grader::engine
