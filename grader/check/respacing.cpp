#include "check/respacing.hpp"

#include "check/prefix.hpp"

namespace grader::checking {
namespace {

constexpr std::size_t kWindow = 64;
constexpr std::size_t kLongestGap = 4;

Block block_at(const char* from) { return read_folded<LetterCase::Matters, Block>(from); }

// Bit i is set where byte i of the window is `wanted`.
std::uint64_t places_of(char wanted, const char* window) {
  const Block all = Block{} + static_cast<unsigned char>(wanted);
  std::uint64_t others = 0;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < kWindow; i += sizeof(Block)) {
    others |= std::uint64_t{differing_bytes(block_at(window + i), all)} << i;
  }
  return ~others;
}

// Reads kLongestGap bytes wherever it looks.
class Gap {
 public:
  Gap(const char* from, std::size_t size)
      : mask_((std::uint64_t{1} << 8 * size) - 1), bytes_(read(from)) {}
  bool is_at(const char* from) const { return read(from) == bytes_; }

 private:
  std::uint32_t read(const char* from) const {
    return read_folded<LetterCase::Matters, std::uint32_t>(from) & mask_;
  }

  std::uint32_t mask_, bytes_;
};

}  // namespace

// The pieces are found in the answer alone, so none waits for the comparison of the one before.
Difference skip_respaced(std::string_view output, std::string_view answer, Difference gap,
                         Difference at) {
  const auto output_gap_size = at.output - gap.output;
  const auto answer_gap_size = at.answer - gap.answer;
  // A window's pieces start at most a window before it, and each may grow by a gap in the output.
  constexpr std::size_t kRoom = (3 + kLongestGap) * kWindow;
  const auto has_room = [&] {
    return output.size() - at.output > kRoom && answer.size() - at.answer > kRoom;
  };
  if (std::min(output_gap_size, answer_gap_size) == 0 ||
      std::max(output_gap_size, answer_gap_size) > kLongestGap || !has_room())
    return at;

  const Gap output_gap(&output[gap.output], output_gap_size);
  const Gap answer_gap(&answer[gap.answer], answer_gap_size);
  const char gap_end = answer[at.answer - 1];
  for (auto window = at.answer; has_room() && window - at.answer < kWindow; window += kWindow) {
    for (auto ends = places_of(gap_end, &answer[window]); ends != 0; ends &= ends - 1) {
      const std::size_t end = window + static_cast<unsigned>(std::countr_zero(ends)) + 1;
      const char* const got = &output[at.output];
      const char* const expected = &answer[at.answer];
      if (end - at.answer < answer_gap_size) return at;
      const auto size = end - at.answer - answer_gap_size;
      const bool same =
          size <= sizeof(Block)
              ? (differing_bytes(block_at(got), block_at(expected)) & ((1U << size) - 1)) == 0
              : std::memcmp(got, expected, size) == 0;
      if (!same || !output_gap.is_at(got + size) || !answer_gap.is_at(expected + size)) return at;
      at = {at.output + size + output_gap_size, end};
    }
  }
  return at;
}

}  // namespace grader::checking
