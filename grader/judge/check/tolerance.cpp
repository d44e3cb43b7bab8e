#include "judge/check/tolerance.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <stdexcept>

#include "base/text.hpp"

namespace grader::judge::checking {
namespace {

constexpr std::string_view kDefaultTolerance = "1e-6";
constexpr Decimal kZero{"0", false, "", "", "", 0};
constexpr Decimal kOne{"1", false, "1", "", "", 0};
constexpr std::int64_t kNoPlace = std::numeric_limits<std::int64_t>::min();

// sign * |number| * |factor|. Each column costs as much as the factor has digits.
struct Product {
  int sign;
  const Decimal& number;
  const Decimal& factor;

  // What long multiplication adds up at `place`, before any carry.
  std::int64_t column(std::int64_t place) const {
    std::int64_t sum = 0;
    for (auto at = factor.last_place(); at <= factor.first_place(); ++at) {
      sum += factor.digit(at) * number.digit(place - at);
    }
    return sign * sum;
  }

  // All the columns below a place are together worth less than this many of its units.
  std::int64_t largest_carry() const {
    return 9 * (factor.first_place() - factor.last_place() + 1);
  }

  // The highest place below `place` that may have a column.
  std::int64_t place_below(std::int64_t place) const {
    if (place <= number.last_place() + factor.last_place()) return kNoPlace;
    return std::min(place - 1, number.first_place() + factor.first_place());
  }
};

// Adds from the highest place down, and stops once the rest cannot change the sign. Until then the
// sum is small, so no big number is ever built, and while it is 0 gaps of any width are jumped.
bool sum_is_positive(const std::array<Product, 3>& terms) {
  std::int64_t decisive = 0;
  for (const auto& term : terms) decisive += term.largest_carry();
  std::int64_t sum = 0;
  auto place = std::numeric_limits<std::int64_t>::max();
  while (std::abs(sum) < decisive) {
    auto next = kNoPlace;
    for (const auto& term : terms) next = std::max(next, term.place_below(place));
    if (next == kNoPlace) break;
    place = sum == 0 ? next : place - 1;
    sum *= 10;
    for (const auto& term : terms) sum += term.column(place);
  }
  return sum > 0;
}

// |a - b| <= |scale| * |bound|
bool is_within(Decimal a, const Decimal& b, const Decimal& scale, const Decimal& bound) {
  align_exponents(a, b);
  const auto exceeds = [&](int side) {
    return sum_is_positive({{{a.negative ? -side : side, a, kOne},
                             {b.negative ? side : -side, b, kOne},
                             {-1, scale, bound}}});
  };
  return !exceeds(1) && !exceeds(-1);
}

// A number of at most 37 digits from `place` up, in units of that place.
__extension__ using Wide = __int128;
Wide in_units_of(std::int64_t place, const Decimal& number) {
  Wide units = 0;
  for (const char c : number.whole) units = units * 10 + (c - '0');
  for (const char c : number.fraction) units = units * 10 + (c - '0');
  for (auto at = number.last_place(); at > place; --at) units *= 10;
  return number.negative ? -units : units;
}

// |a - b| <= |bound|. Outputs often lie on such a bound, being one off in their last digit.
bool is_within(const Decimal& a, const Decimal& b, const Decimal& bound) {
  constexpr std::int64_t kWideDigits = 37;
  const auto first = std::max({a.first_place(), b.first_place(), bound.first_place()});
  const auto last = std::min({a.last_place(), b.last_place(), bound.last_place()});
  const bool may_be_saturated = std::abs(last) > Decimal::kHugeExponent / 4;
  if (first - last >= kWideDigits || may_be_saturated) return is_within(a, b, kOne, bound);
  const auto size = [](Wide units) { return units < 0 ? -units : units; };
  return size(in_units_of(last, a) - in_units_of(last, b)) <= size(in_units_of(last, bound));
}

Decimal parse_bound(std::string_view text) {
  const auto number = parse_decimal(text);
  // Only the exponents of answer and output are aligned, so a bound's must stay clear of them.
  if (!number || (number->negative && number->significant_digits() > 0) ||
      std::abs(number->exponent) > Decimal::kHugeExponent / 100) {
    throw std::invalid_argument(
        fmt::format("cannot use {} as a tolerance; write a number such as 1e-6", quote(text)));
  }
  return *number;
}

}  // namespace

Tolerance::Tolerance(const problem::CheckRule& rule) {
  if (rule.absolute_tolerance) absolute_ = parse_bound(*rule.absolute_tolerance);
  if (rule.relative_tolerance) relative_ = parse_bound(*rule.relative_tolerance);
  if (!absolute_ && !relative_) absolute_ = relative_ = parse_bound(kDefaultTolerance);
  const auto absolute = absolute_.value_or(kZero).approximate();
  const auto relative = relative_.value_or(kZero).approximate();
  // std::max passes on a NaN that comes first.
  approximate_absolute_ = absolute && relative ? *absolute : std::nan("");
  approximate_relative_ = relative.value_or(0);
}

bool Tolerance::allows(const Decimal& got, const Decimal& expected) const {
  const auto x = got.approximate();
  const auto y = expected.approximate();
  return (x && y && surely_allows(*x, *y)) || (absolute_ && is_within(got, expected, *absolute_)) ||
         (relative_ && is_within(got, expected, expected, *relative_));
}

std::string Tolerance::describe_miss(const Decimal& got, const Decimal& expected) const {
  Strings bounds;
  if (absolute_) bounds.emplace_back(absolute_->text);
  if (relative_) bounds.push_back(fmt::format("{} times the answer", relative_->text));
  const auto allowed = join(bounds, " or ");

  const auto x = got.approximate();
  const auto y = expected.approximate();
  if (x && y) {
    // The distance is shown only if its three digits are right and visibly beyond the tolerance.
    const double distance = std::abs(*x - *y);
    if (distance > 100 * rounding_error(*x, *y, 0) && distance > approximate_reach(*y) * 1.01) {
      return fmt::format("off by {:.3g}; the tolerance is {}", distance, allowed);
    }
  }
  return fmt::format("off by more than the tolerance of {}", allowed);
}

bool is_rounding(const Decimal& rounded, const Decimal& number, std::int64_t place) {
  return is_within(rounded, number, Decimal{"", false, "", "5", "", place});
}

bool same_value(const Decimal& a, const Decimal& b) { return is_within(a, b, kZero); }

}  // namespace grader::judge::checking
