// Decides whether one decimal number is near enough to another, exactly and at any magnitude.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>

#include "judge/check/decimal.hpp"
#include "problem/check_rule.hpp"

namespace grader::judge::checking {

class Tolerance {
 public:
  // Refers to the rule's strings. A rule with neither tolerance gets 1e-6 for both. Throws
  // std::invalid_argument for one that is negative or no number.
  explicit Tolerance(const problem::CheckRule& rule);

  // Bounds are included. Time is linear in the digits, whatever the exponents.
  bool allows(const Decimal& got, const Decimal& expected) const;

  // For a rejected pair: "off by 0.0016; the tolerance is 1e-4".
  std::string describe_miss(const Decimal& got, const Decimal& expected) const;

 private:
  // Whether `allows` holds for all numbers that these stand for. Each must be right to 2e-15 of
  // itself, and 0 or between 1e-150 and 1e150 in size. False says nothing.
  bool surely_allows(double got, double expected) const {
    const double reach = approximate_reach(expected);
    return reach - std::abs(got - expected) > rounding_error(got, expected, reach);
  }
  // Generously more than doubles can be wrong by, in reading these and subtracting them.
  static double rounding_error(double got, double expected, double reach) {
    return (std::abs(got) + std::abs(expected) + reach) * 1e-14;
  }
  // The widest distance allowed from `expected`. NaN, with which every comparison fails, if doubles
  // cannot hold the bounds.
  double approximate_reach(double expected) const {
    return std::max(approximate_absolute_, approximate_relative_ * std::abs(expected));
  }

  std::optional<Decimal> absolute_, relative_;
  double approximate_absolute_ = 0, approximate_relative_ = 0;
};

// Whether `rounded` is at most half a unit at `place` away from `number`.
bool is_rounding(const Decimal& rounded, const Decimal& number, std::int64_t place);
bool same_value(const Decimal& a, const Decimal& b);

}  // namespace grader::judge::checking
