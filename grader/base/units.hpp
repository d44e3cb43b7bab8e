// Sizes and durations as types, and their spellings for people.
#pragma once

#include <charconv>
#include <chrono>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace grader {

using Duration = std::chrono::microseconds;
using Clock = std::chrono::steady_clock;

struct Bytes {
  std::uint64_t count = 0;
  // NOLINTNEXTLINE(modernize-use-nullptr): misfires on the implicit comparison with 0
  auto operator<=>(const Bytes&) const = default;
};

constexpr Bytes kibibytes(std::uint64_t n) { return {n << 10}; }
constexpr Bytes mebibytes(std::uint64_t n) { return {n << 20}; }
constexpr Bytes gibibytes(std::uint64_t n) { return {n << 30}; }
constexpr Bytes operator+(Bytes a, Bytes b) { return {a.count + b.count}; }

constexpr double in_milliseconds(Duration d) { return static_cast<double>(d.count()) / 1e3; }
constexpr double in_seconds(Duration d) { return static_cast<double>(d.count()) / 1e6; }

inline Duration since(Clock::time_point start) {
  return std::chrono::duration_cast<Duration>(Clock::now() - start);
}

// A finite, non-negative decimal number and nothing else.
std::optional<double> parse_number(std::string_view text);
// The same, with or without a sign.
std::optional<double> parse_signed_number(std::string_view text);
// A whole number that fits the type, and nothing else.
template <typename Integer>
std::optional<Integer> parse_integer(std::string_view text) {
  Integer value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}
// "2", "2s", "1500ms": a bare number is seconds.
std::optional<Duration> parse_duration(std::string_view text);
// "128", "128MB", "128MiB": a bare number is MiB, and MB means MiB, as it does on judges.
std::optional<Bytes> parse_size(std::string_view text);

std::string to_string(Duration duration);  // "0.6 ms", "1.5 s"
std::string to_string(Bytes size);         // "12 B", "1.4 MiB"

}  // namespace grader
