#include "judge/check/hint.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <limits>

#include "base/units.hpp"
#include "judge/check/decimal.hpp"
#include "judge/check/scan.hpp"
#include "judge/check/stray_output.hpp"
#include "judge/check/tolerance.hpp"

namespace grader::judge::checking {
namespace {

// How many significant digits std::cout and %g print unless told otherwise.
constexpr std::int64_t kDefaultPrecision = 6;

bool wrapped_at_32_bits(std::string_view got_text, std::string_view expected_text) {
  const auto got = parse_integer<std::int64_t>(got_text);
  const auto expected = parse_integer<std::int64_t>(expected_text);
  // Too many other mistakes print 0.
  if (!got || !expected || *got == 0) return false;
  const auto as_signed = static_cast<std::int32_t>(*expected);
  const auto as_unsigned = static_cast<std::uint32_t>(*expected);
  return *expected != as_signed && *expected != *got && (*got == as_signed || *got == as_unsigned);
}

// Few digits can agree by chance, so "3" is not taken for a rounded 3.2.
bool is_shortened(const Decimal& shorter, const Decimal& longer) {
  const auto digits = shorter.significant_digits();
  const auto place = shorter.last_place();
  if (digits == 0 || place <= longer.last_place()) return false;
  if (!shorter.is_integer() && (digits >= 3 || place <= -2)) {
    return is_rounding(shorter, longer, place);
  }
  // The default format drops zeros at the end: 1000000.4 becomes 1e+06.
  return is_rounding(shorter, longer,
                     place - std::max<std::int64_t>(kDefaultPrecision - digits, 0));
}

std::string print_decimals(std::size_t count) {
  return fmt::format(
      "print {} after the point, as with printf(\"%.{}f\") or cout << fixed << setprecision({})",
      count_of(count, "digit"), count, count);
}

std::string number_hint(const Decimal& got, const Decimal& expected, problem::CheckKind kind) {
  if (wrapped_at_32_bits(got.text, expected.text)) {
    return "this is the answer wrapped to 32 bits, so an int probably overflowed; "
           "use long long (long in Java), also for intermediate results";
  }
  const bool same = same_value(got, expected);
  const bool shortened = is_shortened(got, expected);
  if (expected.is_integer()) {
    if (got.is_integer() || !(same || shortened)) return {};
    return "an integer was printed as a floating-point number; compute and print it as an integer "
           "(pow and sqrt return floating point, as does / in Python)";
  }
  if (!expected.exponent_digits.empty()) {
    return shortened && !same ? "too few digits: this is the answer rounded; print more" : "";
  }

  auto decimals = expected.fraction.size();
  if (same && got.negative && !expected.negative) {
    return "a tiny negative number was printed as minus zero; print 0 for what rounds to zero";
  }
  if (same && got.is_integer()) {
    return "a floating-point number was printed as an integer; " + print_decimals(decimals);
  }
  if (same && got.last_place() != expected.last_place()) {
    return "the value is right but its format is not; " + print_decimals(decimals);
  }
  if (shortened) {
    // Rounding to the answer's own length can itself use up a tolerance.
    if (kind == problem::CheckKind::Float) decimals = std::max<std::size_t>(decimals, 9);
    return "too few digits: this is the answer rounded; " + print_decimals(decimals);
  }
  if (kind != problem::CheckKind::Float && is_shortened(expected, got)) {
    return "too many digits: the answer is this number rounded; " + print_decimals(decimals);
  }
  return {};
}

std::string word_hint(const Failure& failure) {
  constexpr std::size_t kLongestNumber = 400;
  if (std::max(failure.got.size(), failure.expected.size()) > kLongestNumber) return {};
  const auto expected = parse_decimal(failure.expected);
  if (!expected || failure.got == failure.expected) return {};
  if (const auto got = parse_decimal(failure.got)) {
    return number_hint(*got, *expected, failure.rule.kind);
  }

  auto name = lower(failure.got);
  if (name.starts_with('-') || name.starts_with('+')) name.erase(0, 1);
  if (name == "nan") {
    return "nan comes from an undefined operation, such as 0.0 / 0, sqrt of a negative number "
           "or acos beyond 1; guard it";
  }
  if (name == "inf" || name == "infinity") {
    return "infinity comes from a division by zero, an overflow, or a starting value that was "
           "never replaced; look for one";
  }
  if (contains(name, ",") && !expected->is_integer() &&
      !first_difference(replace_all(failure.got, ",", "."), failure.expected, failure.rule)) {
    return "the number has a decimal comma; print it with a point (in Java, with Locale.ROOT; "
           "in C and C++, without setting a locale)";
  }
  return {};
}

}  // namespace

std::string hint_for(const Failure& failure) {
  if (failure.printed_nothing()) {
    if (failure.answer_ended()) return {};
    return "nothing was printed; write the result to standard output, not to a file or to "
           "standard error, and flush any buffer of your own";
  }
  if (failure.output.starts_with(kByteOrderMark) && !failure.answer.starts_with(kByteOrderMark)) {
    return "the output starts with a byte order mark (BOM); write UTF-8 without one";
  }
  auto hint = word_hint(failure);
  if (!hint.empty()) return hint;
  if (const auto stray = find_stray_output(failure.output, failure.answer, failure.rule)) {
    return fmt::format(
        "the output is right without extra text such as {}; print no prompts or labels, and send "
        "debug output to standard error",
        quote(*stray, 40));
  }
  return {};
}

}  // namespace grader::judge::checking
