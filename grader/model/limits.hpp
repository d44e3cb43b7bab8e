// Defines the time, memory and output that one run may use.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/units.hpp"
#include "model/check_rule.hpp"

namespace grader {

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

// These parse settings from flags and configuration files. Each throws an InputError with the cause
// and the remedy.
Duration parse_time_limit(const std::string& text);
Bytes parse_memory_limit(const std::string& text);
Bytes parse_output_limit(const std::string& text);
CheckKind parse_check_kind(const std::string& text);
// Also warns of a tolerance so wide that it is probably a mistake.
std::string parse_tolerance(const std::string& text);

std::string_view name_of(CheckKind kind);
std::string describe(const CheckRule& rule);  // "float, absolute 1e-4"

}  // namespace grader
