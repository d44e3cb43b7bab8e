// A finite decimal number, read in place and without rounding.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace grader::judge::checking {

// Refers to the text it was read from. The digit at place p is worth 10^p.
struct Decimal {
  // Exponents saturate here, far beyond any count of digits; see `align_exponents`.
  static constexpr std::int64_t kHugeExponent = 100'000'000'000'000'000;

  std::string_view text;
  bool negative = false;
  std::string_view whole;  // without leading zeros
  std::string_view fraction;
  std::string_view exponent_digits;
  std::int64_t exponent = 0;

  // Every written digit lies between these places, both included.
  std::int64_t first_place() const { return exponent + std::ssize(whole) - 1; }
  std::int64_t last_place() const { return exponent - std::ssize(fraction); }

  int digit(std::int64_t place) const {
    if (place > first_place() || place < last_place()) return 0;
    const auto index = static_cast<std::size_t>(first_place() - place);
    return (index < whole.size() ? whole[index] : fraction[index - whole.size()]) - '0';
  }

  // Counted from the first digit that is not 0, so none for zero.
  std::int64_t significant_digits() const;
  // Written with neither a point nor an exponent.
  bool is_integer() const;
  // Right to 15 digits. Empty if so near overflow or underflow that a product would be unsafe.
  std::optional<double> approximate() const;
};

// The number at the front of `text`: "1", "-1.", ".5", "+1e3". Of "1,5" and "1e" that is "1".
std::optional<Decimal> leading_decimal(std::string_view text);
// Empty unless all of `text` is one number.
std::optional<Decimal> parse_decimal(std::string_view text);

// Restores the distance between two exponents that saturation has lost. It stays exact wherever
// the digits of the two numbers could meet.
void align_exponents(Decimal& moved, const Decimal& fixed);

}  // namespace grader::judge::checking
