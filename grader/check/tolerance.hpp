// Decides whether one decimal number is near enough to another, exactly and at any magnitude.
#pragma once

#include <optional>
#include <string>

#include "check/decimal.hpp"
#include "model/check_rule.hpp"

namespace grader::checking {

class Tolerance {
 public:
  // Refers to the rule's strings. A rule with neither tolerance gets 1e-6 for both. Throws
  // std::invalid_argument for one that is negative or no number.
  explicit Tolerance(const CheckRule& rule);

  // Bounds are included. Time is linear in the digits, whatever the exponents.
  bool allows(const Decimal& got, const Decimal& expected) const;

  // For a rejected pair: "off by 0.0016; the tolerance is 1e-4".
  std::string describe_miss(const Decimal& got, const Decimal& expected) const;

 private:
  struct Bound {
    Decimal exact;
    std::optional<double> approximate;
  };
  static Bound parse_bound(std::string_view text);
  // The widest distance allowed from `expected`, if doubles can hold it.
  std::optional<double> approximate_reach(double expected) const;

  std::optional<Bound> absolute_;
  std::optional<Bound> relative_;
};

// Whether `rounded` is at most half a unit at `place` away from `number`.
bool is_rounding(const Decimal& rounded, const Decimal& number, std::int64_t place);
bool same_value(const Decimal& a, const Decimal& b);

}  // namespace grader::checking
