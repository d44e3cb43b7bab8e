// The radius whose Euclidean area loses most by being printed to too few decimals:
// worst SEED [decimals=D] [low=R] [high=R] [rounds=down|up]. The seed is not used.
//
// Rounding down adds to the error of a pi that is too small, and up to one that is too large.
#include <cstdint>

#include "draw.hpp"

namespace {

// Pi - 3 in units of 2^-64. A product that wraps keeps just the fractional part, and with no
// floating point every machine picks the same radius.
constexpr std::uint64_t kPiFraction = 0x243f6a8885a308d3;
constexpr std::uint64_t kHalf = std::uint64_t{1} << 63;

}  // namespace

int main(int argc, char** argv) {
  draw::init(argc, argv);
  const draw::Int decimals = draw::option("decimals", 3, 0, 6);
  const draw::Int low = draw::option("low", 1, 1, 10000);
  const draw::Int high = draw::option("high", 10000, low, 10000);
  const bool up = draw::word_option("rounds", {"down", "up"}) == "up";

  std::uint64_t shifted_pi = kPiFraction;
  for (draw::Int i = 0; i < decimals; ++i) shifted_pi *= 10;

  draw::Int worst = low;
  std::uint64_t worst_loss = 0;
  for (draw::Int radius = low; radius <= high; ++radius) {
    const std::uint64_t dropped = shifted_pi * static_cast<std::uint64_t>(radius * radius);
    const std::uint64_t loss = up ? -dropped : dropped;
    if (loss < kHalf && loss > worst_loss) {
      worst = radius;
      worst_loss = loss;
    }
  }
  draw::print(worst);
}
