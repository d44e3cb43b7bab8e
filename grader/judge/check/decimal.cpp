#include "judge/check/decimal.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "judge/check/scan.hpp"

namespace grader::judge::checking {
namespace {

std::string_view take_digits(std::string_view& text) {
  const auto digits = text.substr(0, skip_while(text, 0, [](char c) { return is_digit(c); }));
  text.remove_prefix(digits.size());
  return digits;
}

// True for a minus.
bool take_sign(std::string_view& text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  return negative;
}

// a - b for two runs of digits, saturating at `limit`.
std::int64_t subtract(std::string_view a, std::string_view b, std::int64_t limit) {
  std::int64_t result = 0;
  for (auto left = std::max(a.size(), b.size()); left > 0; --left) {
    const auto digit = [left](std::string_view digits) {
      return left <= digits.size() ? digits[digits.size() - left] - '0' : 0;
    };
    result = std::clamp(result * 10 + digit(a) - digit(b), -limit, limit);
  }
  return result;
}

}  // namespace

std::int64_t Decimal::significant_digits() const {
  auto place = first_place();
  while (place >= last_place() && digit(place) == 0) --place;
  return place - last_place() + 1;
}

bool Decimal::is_integer() const { return exponent_digits.empty() && !contains(text, "."); }

std::optional<double> Decimal::approximate() const {
  constexpr std::size_t kLongest = 400;
  if (text.size() > kLongest) return std::nullopt;
  const auto bare = text.substr(text.starts_with('+') ? 1 : 0);
  double value = 0;
  if (std::from_chars(bare.data(), bare.data() + bare.size(), value).ec != std::errc{}) {
    return std::nullopt;
  }
  const bool safe =
      value == 0 ? significant_digits() == 0 : std::abs(value) > 1e-150 && std::abs(value) < 1e150;
  return safe ? std::optional(value) : std::nullopt;
}

std::optional<Decimal> leading_decimal(std::string_view text) {
  Decimal number;
  auto rest = text;
  number.negative = take_sign(rest);
  number.whole = take_digits(rest);
  if (rest.starts_with('.')) {
    rest.remove_prefix(1);
    number.fraction = take_digits(rest);
  }
  if (number.whole.empty() && number.fraction.empty()) return std::nullopt;
  while (number.whole.starts_with('0')) number.whole.remove_prefix(1);

  if (rest.starts_with('e') || rest.starts_with('E')) {
    auto after = rest.substr(1);
    const int sign = take_sign(after) ? -1 : 1;
    number.exponent_digits = take_digits(after);
    number.exponent = sign * subtract(number.exponent_digits, "", Decimal::kHugeExponent);
    if (!number.exponent_digits.empty()) rest = after;
  }
  number.text = text.substr(0, text.size() - rest.size());
  return number;
}

std::optional<Decimal> parse_decimal(std::string_view text) {
  const auto number = leading_decimal(text);
  return number && number->text.size() == text.size() ? number : std::nullopt;
}

void align_exponents(Decimal& moved, const Decimal& fixed) {
  const int sign = fixed.exponent < 0 ? -1 : 1;
  if (std::min(sign * moved.exponent, sign * fixed.exponent) < Decimal::kHugeExponent / 2) return;
  const auto distance =
      subtract(moved.exponent_digits, fixed.exponent_digits, Decimal::kHugeExponent / 4);
  moved.exponent = fixed.exponent + sign * distance;
}

}  // namespace grader::judge::checking
