// Steps through two texts together, sixteen bytes at a time, for as long as they agree.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "check/difference.hpp"

namespace grader::checking {

static_assert(std::endian::native == std::endian::little, "the first byte must be the lowest");

// The compiler maps it to the processor's own vectors.
using Block = unsigned char __attribute__((vector_size(16)));

// Folds one byte or a Block.
template <LetterCase kCase, typename Letters>
Letters read_folded(const char* from) {
  Letters letters;
  std::memcpy(&letters, from, sizeof letters);
  if constexpr (kCase == LetterCase::Ignored) {
    letters = ((letters >= 'A') & (letters <= 'Z')) ? letters + ('a' - 'A') : letters;
  }
  return letters;
}

// Bit i is set where byte i differs.
inline unsigned differing_bytes(Block a, Block b) {
#ifdef __SSE2__
  return _mm_movemask_epi8(std::bit_cast<__m128i>(a == b)) ^ 0xffff;
#else
  const auto halves = std::bit_cast<std::array<std::uint64_t, 2> >(a != b);
  const auto gather = [](std::uint64_t half) {
    return (half & 0x8040201008040201) * 0x0101010101010101 >> 56;
  };
  return gather(halves[0]) | gather(halves[1]) << 8;
#endif
}

// The first place from `at` on where the texts differ, or one ends. It is called for each line of
// an output with blanks at its line ends, so a short stretch must be cheap too.
template <LetterCase kCase>
[[gnu::always_inline]] inline Difference skip_shared(std::string_view output,
                                                     std::string_view answer, Difference at) {
  const char* const a = output.data() + at.output;
  const char* const b = answer.data() + at.answer;
  const auto size = std::min(output.size() - at.output, answer.size() - at.answer);
  // Each line waits for the one before, and a plain integer answers twice as soon as a vector.
  if (kCase == LetterCase::Matters && size >= sizeof(std::uint64_t)) {
    const auto differing = read_folded<LetterCase::Matters, std::uint64_t>(a) ^
                           read_folded<LetterCase::Matters, std::uint64_t>(b);
    if (differing != 0) return at + static_cast<unsigned>(std::countr_zero(differing)) / 8;
  }
  std::size_t same = 0;
  for (; same + sizeof(Block) <= size; same += sizeof(Block)) {
    const auto differing =
        differing_bytes(read_folded<kCase, Block>(a + same), read_folded<kCase, Block>(b + same));
    if (differing != 0) return at + (same + static_cast<unsigned>(std::countr_zero(differing)));
  }
  while (same < size && read_folded<kCase, unsigned char>(a + same) ==
                            read_folded<kCase, unsigned char>(b + same)) {
    ++same;
  }
  return at + same;
}

}  // namespace grader::checking
