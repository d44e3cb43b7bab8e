#include "base/counting.hpp"

#include <cstdint>

namespace grader {
namespace {

// How many places in [from, to) satisfy `holds`. Rounds of a fixed length, counted in one byte, are
// what the compiler turns into vector code.
template <typename Predicate>
std::size_t count_places(std::size_t from, std::size_t to, Predicate holds) {
  constexpr std::size_t kRound = 240;
  std::size_t count = 0;
  for (; from + kRound <= to; from += kRound) {
    std::uint8_t in_round = 0;
    for (std::size_t i = 0; i < kRound; ++i) in_round += holds(from + i);
    count += in_round;
  }
  for (; from < to; ++from) count += holds(from);
  return count;
}

}  // namespace

std::size_t count_newlines(std::string_view text) {
  return count_places(0, text.size(), [text](std::size_t i) { return text[i] == '\n'; });
}

std::size_t count_words(std::string_view text) {
  // As is_space, but with no branch.
  const auto space = [text](std::size_t i) -> std::uint8_t {
    return int{text[i] == ' '} | (static_cast<std::uint8_t>(text[i] - '\t') <= '\r' - '\t');
  };
  if (text.empty()) return 0;
  return 1 - space(0) +
         count_places(1, text.size(), [&](std::size_t i) { return space(i - 1) > space(i); });
}

}  // namespace grader
