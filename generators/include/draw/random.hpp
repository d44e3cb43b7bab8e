// The PRNG and its distributions, in integer arithmetic only: the standard distributions differ
// between libraries, and floating point between processors.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "tape.hpp"

namespace draw {

// A broken constraint. The free functions of draw.hpp print it and exit instead.
class Error : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

// How fresh values fall in their range.
enum class Spread : std::uint8_t {
  uniform,
  small,  // Every order of magnitude of the distance from the simplest value is equally likely.
  edges,  // Half at or next to a bound or the simplest value, half uniform.
};

namespace detail {

inline void require_within(const char* function, const char* name, Int value, Int low, Int high) {
  if (low <= value && value <= high) return;
  throw Error(std::string("draw::") + function + ": " + name + " is " + std::to_string(value) +
              ", but must be from " + std::to_string(low) + " to " + std::to_string(high));
}

inline void require_range(const char* function, Int low, Int high) {
  if (low <= high) return;
  throw Error(std::string("draw::") + function + ": the range " + std::to_string(low) + ".." +
              std::to_string(high) + " is empty; low must not exceed high");
}

// Unsigned, since a range may be wider than the largest Int.
inline std::uint64_t distance(Int low, Int high) {
  return static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
}

inline Int advance(Int from, std::uint64_t steps) {
  return static_cast<Int>(static_cast<std::uint64_t>(from) + steps);
}

inline int bit_width(std::uint64_t value) { return value == 0 ? 0 : 64 - __builtin_clzll(value); }

}  // namespace detail

// SplitMix64. Nothing drawn here is recorded: a generator meets it only inside a design.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  Int integer(Int low, Int high, Spread spread = Spread::uniform) {
    detail::require_range("integer", low, high);
    const Int centre = simplest(low, high);
    if (spread == Spread::small) {
      if (centre == high || (centre != low && chance(1, 2))) {
        return detail::advance(centre, -geometric(detail::distance(low, centre)));
      }
      return detail::advance(centre, geometric(detail::distance(centre, high)));
    }
    if (spread == Spread::edges && low < high && chance(1, 2)) {
      const Int edges[] = {low, low, low + 1, centre, high - 1, high, high};
      return edges[up_to(6)];
    }
    return detail::advance(low, up_to(detail::distance(low, high)));
  }

  // The scale sets a cap; a third of the sizes are the cap, a third uniform and a third small.
  Int size(Int low, Int high, int scale) {
    detail::require_range("size", low, high);
    const std::uint64_t cap = reach(detail::distance(low, high), scale);
    const std::uint64_t way = up_to(2);
    return detail::advance(low, way == 0 ? cap : (way == 1 ? up_to(cap) : geometric(cap)));
  }

  bool chance(Int numerator, Int denominator) {
    detail::require_within("chance", "the denominator", denominator, 1, INT64_MAX);
    detail::require_within("chance", "the numerator", numerator, 0, denominator);
    return static_cast<Int>(up_to(denominator - 1)) < numerator;
  }

  template <class T>
  void shuffle(std::vector<T>& items) {
    for (std::size_t i = 1; i < items.size(); ++i) std::swap(items[i], items[up_to(i)]);
  }

 private:
  // From this scale on the cap is the whole range, so that a search meets the limits early.
  static constexpr int kWholeRangeScale = 900;

  // About span^(scale / kWholeRangeScale), linear between powers of two, and at least 2 so that
  // even the lowest scale gives varied inputs.
  static std::uint64_t reach(std::uint64_t span, int scale) {
    if (scale >= kWholeRangeScale || span <= 2) return span;
    const int exponent = detail::bit_width(span) * scale;
    const std::uint64_t power = std::uint64_t{1} << (exponent / kWholeRangeScale);
    const std::uint64_t fraction = exponent % kWholeRangeScale;
    const std::uint64_t cap = power + power / kWholeRangeScale * fraction +
                              power % kWholeRangeScale * fraction / kWholeRangeScale;
    return cap < 2 ? 2 : (cap > span ? span : cap);
  }

  std::uint64_t next() {
    state_ += 0x9e3779b97f4a7c15;
    std::uint64_t bits = state_;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  // Uniform in 0..most, by rejection: no bias and no division.
  std::uint64_t up_to(std::uint64_t most) {
    if (most == 0) return 0;
    const int shift = 64 - detail::bit_width(most);
    std::uint64_t value = next() >> shift;
    while (value > most) value = next() >> shift;
    return value;
  }

  // In 0..most, with every bit width equally likely.
  std::uint64_t geometric(std::uint64_t most) {
    const std::uint64_t width = up_to(detail::bit_width(most));
    if (width == 0) return 0;
    const std::uint64_t first = std::uint64_t{1} << (width - 1);
    return first + up_to(most - first < first ? most - first : first - 1);
  }

  std::uint64_t state_;
};

}  // namespace draw
