// random SEED [n=LENGTH] [low=LEAST] [high=MOST]
// Drawing everything from draw.hpp lets `grader stress` shrink a failing input.
#include "draw.hpp"

int main(int argc, char** argv) {
  draw::init(argc, argv);
  constexpr draw::Int kMost = 1'000'000'000;
  const draw::Int low = draw::option("low", -kMost, -kMost, kMost);
  const draw::Int high = draw::option("high", kMost, low, kMost);
  const draw::Int length = draw::option("n", 0, 0, 100'000);
  const draw::Int n = length > 0 ? length : draw::size(1, 100'000);
  draw::print(n);
  // Stress gives no length. It gets small and repeated values too, which most bugs need.
  draw::print(length > 0 ? draw::array(n, low, high) : draw::varied_array(n, low, high));
}
