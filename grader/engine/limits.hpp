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

// Whether a run may start other processes. All of them are measured, and end with it.
enum class Forking : std::uint8_t {
  None,
  Bounded,  // within the two limits below
  Free,     // for compilers and fork servers, whose processes are ours
};
inline constexpr std::size_t kMostProcessesAtOnce = 64;
inline constexpr std::size_t kMostProcessesInAll = 1024;

// System calls that are denied unless a language asks for them.
struct Permits {
  bool file_attributes =
      false;                  // changing a file's mode or times reports success, and does nothing
  bool memory_files = false;  // memfd_create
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
