#include "check/near_numbers.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "check/scan.hpp"

namespace grader::checking {
namespace {

// Digits are read eight at a time, in at most this many steps on each side of the point.
constexpr int kMostSteps = 3;
constexpr int kMostDigits = 8 * kMostSteps;
constexpr int kLargestExponent = 99;
// More than reading one number can touch, whatever the bytes.
constexpr std::size_t kNumberRoom = 2 * kMostDigits + 16;

constexpr int kLowestPower = -kLargestExponent - kMostDigits;
constexpr auto kPowersOfTen = [] {
  std::array<double, kLargestExponent - kLowestPower + 1> powers{};
  long double power = 1;  // wider than a double, so that the errors do not add up to its last bit
  for (int exponent = 0; exponent <= -kLowestPower; ++exponent, power *= 10) {
    if (exponent <= kLargestExponent) powers[exponent - kLowestPower] = static_cast<double>(power);
    powers[-exponent - kLowestPower] = static_cast<double>(1 / power);
  }
  return powers;
}();

double ten_to_the(int exponent) { return kPowersOfTen[exponent - kLowestPower]; }

constexpr std::uint64_t in_each_byte(std::uint64_t byte) { return byte * 0x0101010101010101; }

// Appends a run of digits to `value`. After kMostDigits, `at` may be left at a further one.
[[gnu::always_inline]] inline void append_digits(const char*& at, double& value) {
  for (int step = 0; step < kMostSteps; ++step) {
    std::uint64_t digits = 0;
    std::memcpy(&digits, at, sizeof digits);
    digits ^= in_each_byte('0');
    // A byte that is no digit may carry into later ones, which no longer matter.
    const auto others = (digits | (digits + in_each_byte(0x80 - 10))) & in_each_byte(0x80);
    const int count = std::countr_zero(others) / 8;
    // Puts zeros in front, in two shifts since one of 64 bits is undefined. Then adds neighbours.
    digits = digits << (32 - 4 * count) << (32 - 4 * count);
    digits = (digits * (10 << 8 | 1) >> 8) & 0x00ff00ff00ff00ff;
    digits = (digits * (100 << 16 | 1) >> 16) & 0x0000ffff0000ffff;
    digits = digits * (std::uint64_t{10'000} << 32 | 1) >> 32;
    value = value * ten_to_the(count) + static_cast<std::int32_t>(digits);
    at += count;
    if (count < 8 || !is_digit(*at)) return;
  }
}

struct Reading {
  std::size_t size = 0;  // 0 if the word is no number, or not an ordinary one
  double value = 0;      // rounded at most 15 times, so wrong by less than 2e-15 of itself
};

[[gnu::always_inline]] inline Reading read_ordinary_number(const char* word) {
  // Signs come at random, so a branch on them would often be mispredicted.
  constexpr std::array kSigns{1.0, -1.0};
  const bool negative = *word == '-';
  const char* const first = word + (negative | (*word == '+'));
  const char* at = first;
  double value = 0;
  int exponent = 0;
  append_digits(at, value);
  if (at == first) return {};
  if (*at == '.') {
    const char* const fraction = ++at;
    append_digits(at, value);
    exponent = static_cast<int>(fraction - at);
  }
  if (*at == 'e' || *at == 'E') {
    const int sign = 1 - 2 * (at[1] == '-');
    at += 1 + ((at[1] == '-') | (at[1] == '+'));
    if (!is_digit(*at)) return {};
    int written = *at++ - '0';
    if (is_digit(*at)) written = written * 10 + (*at++ - '0');
    exponent += sign * written;
  }
  if (!is_space(*at)) return {};
  return {static_cast<std::size_t>(at - word), value * ten_to_the(exponent) * kSigns[negative]};
}

}  // namespace

Difference skip_near_numbers(std::string_view output, std::string_view answer, Difference at,
                             const Tolerance& tolerance, bool exact_spacing) {
  for (;;) {
    const Difference word = skip_spaces(output, answer, at);
    if (output.size() - word.output < kNumberRoom || answer.size() - word.answer < kNumberRoom ||
        (exact_spacing && !same_between(output, answer, at, word))) {
      return at;
    }
    const auto got = read_ordinary_number(&output[word.output]);
    const auto expected = read_ordinary_number(&answer[word.answer]);
    if (got.size == 0 || expected.size == 0 || !tolerance.surely_allows(got.value, expected.value))
      return at;
    at = {word.output + got.size, word.answer + expected.size};
    // The texts may well go on identically, which is quicker to see without reading numbers.
    if ((got.size == expected.size) & (got.value == expected.value)) return at;
  }
}

}  // namespace grader::checking
