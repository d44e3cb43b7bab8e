#include "base/units.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <initializer_list>

#include "base/text.hpp"

namespace grader {
namespace {

struct Unit {
  std::string_view suffix;
  double factor;
};

// The first unit whose suffix leaves a number decides.
std::optional<std::uint64_t> parse_quantity(std::string_view text,
                                            std::initializer_list<Unit> units) {
  const std::string spelling = lower(trim(text));
  for (const auto& [suffix, factor] : units) {
    if (!spelling.ends_with(suffix)) continue;
    const auto number = parse_number(trim(spelling.substr(0, spelling.size() - suffix.size())));
    if (number && *number * factor < 1e18) return std::llround(*number * factor);
  }
  return std::nullopt;
}

std::string without_idle_zeros(double value, int decimals) {
  std::string text = fmt::format("{:.{}f}", value, decimals);
  while (text.ends_with('0')) text.pop_back();
  if (text.ends_with('.')) text.pop_back();
  return text;
}

}  // namespace

std::optional<double> parse_number(std::string_view text) {
  double value = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc() || stop != end || !std::isfinite(value) || std::signbit(value)) {
    return std::nullopt;
  }
  return value;
}

std::optional<double> parse_signed_number(std::string_view text) {
  const bool is_negative = text.starts_with('-');
  const auto size = parse_number(text.substr(is_negative || text.starts_with('+') ? 1 : 0));
  return size && is_negative ? -*size : size;
}

std::optional<Duration> parse_duration(std::string_view text) {
  const auto count = parse_quantity(
      text, {{"", 1e6}, {"s", 1e6}, {"sec", 1e6}, {"second", 1e6}, {"seconds", 1e6}, {"ms", 1e3}});
  return count ? std::optional(Duration(*count)) : std::nullopt;
}

std::optional<Bytes> parse_size(std::string_view text) {
  constexpr double kKi = 1024;
  constexpr double kMi = kKi * kKi;
  constexpr double kGi = kMi * kKi;
  const auto count = parse_quantity(text, {{"", kMi},
                                           {"b", 1},
                                           {"k", kKi},
                                           {"kb", kKi},
                                           {"kib", kKi},
                                           {"m", kMi},
                                           {"mb", kMi},
                                           {"mib", kMi},
                                           {"megabytes", kMi},
                                           {"g", kGi},
                                           {"gb", kGi},
                                           {"gib", kGi}});
  return count ? std::optional(Bytes{*count}) : std::nullopt;
}

std::string to_string(Duration duration) {
  const double milliseconds = in_milliseconds(duration);
  if (milliseconds < 10) return without_idle_zeros(milliseconds, 1) + " ms";
  if (milliseconds < 999.5) return fmt::format("{:.0f} ms", milliseconds);
  return without_idle_zeros(in_seconds(duration), 2) + " s";
}

std::string to_string(Bytes size) {
  auto value = static_cast<double>(size.count);
  for (const char* unit : {" B", " KiB", " MiB"}) {
    if (value < 1024) return without_idle_zeros(value, 1) + unit;
    value /= 1024;
  }
  return without_idle_zeros(value, 1) + " GiB";
}

}  // namespace grader
