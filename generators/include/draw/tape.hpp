// The record of a generator's draws, and its encoding between a generator and the grader.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace draw {

using Int = std::int64_t;

// Scales run from 0 (tiny sizes) to this (the whole range).
inline constexpr int kFullScale = 1000;

constexpr Int clamp(Int value, Int low, Int high) {
  return value < low ? low : (value > high ? high : value);
}

// The value that shrinking aims for, and that stands in for whatever a tape lacks.
constexpr Int simplest(Int low, Int high) { return clamp(0, low, high); }

// Tells a shrinker which edits are worth trying. Replay ignores it.
enum class Kind : std::uint8_t { size, scalar, array, grid };

// One draw. A size or scalar is 1x1 and an array 1xN; `values` is row-major.
struct Block {
  Int low = 0;
  Int high = 0;
  Int rows = 0;
  Int columns = 0;
  std::vector<Int> values;
  Kind kind = Kind::scalar;

  friend bool operator==(const Block& a, const Block& b) {
    return a.low == b.low && a.high == b.high && a.rows == b.rows && a.columns == b.columns &&
           a.kind == b.kind && a.values == b.values;
  }
  friend bool operator!=(const Block& a, const Block& b) { return !(a == b); }
};

using Tape = std::vector<Block>;

// A request carries a tape to replay, or none for fresh draws. A reply always carries one.
struct Message {
  int scale = kFullScale;
  std::optional<Tape> tape;
};

namespace detail {

// The last byte is the version.
inline constexpr std::string_view kMagic = "DRAW\x01";

// Zigzag LEB128: most values take one or two bytes, so most messages fit a pipe's buffer.
inline void put(std::string& out, Int value) {
  const auto doubled = static_cast<std::uint64_t>(value) << 1;
  std::uint64_t bits = value < 0 ? ~doubled : doubled;
  for (; bits >= 0x80; bits >>= 7) out.push_back(static_cast<char>(bits | 0x80));
  out.push_back(static_cast<char>(bits));
}

inline bool take(std::string_view& in, Int& value) {
  std::uint64_t bits = 0;
  for (int shift = 0; shift < 64 && !in.empty(); shift += 7) {
    const auto byte = static_cast<unsigned char>(in.front());
    in.remove_prefix(1);
    if (shift == 63 && byte > 1) return false;
    bits |= static_cast<std::uint64_t>(byte & 0x7f) << shift;
    if (byte < 0x80) {
      value = static_cast<Int>((bits & 1) != 0 ? ~(bits >> 1) : bits >> 1);
      return true;
    }
  }
  return false;
}

inline bool take(std::string_view& in, Int& value, Int low, Int high) {
  return take(in, value) && low <= value && value <= high;
}

inline bool take(std::string_view& in, Block& block) {
  Int kind = 0;
  if (!take(in, kind, 0, static_cast<Int>(Kind::grid)) || !take(in, block.low) ||
      !take(in, block.high, block.low, INT64_MAX) || !take(in, block.rows, 0, INT32_MAX) ||
      !take(in, block.columns, 0, INT32_MAX)) {
    return false;
  }
  block.kind = static_cast<Kind>(kind);
  // A value takes at least a byte, which bounds the allocation by the message's length.
  const auto cells = static_cast<std::size_t>(block.rows * block.columns);
  if (cells > in.size()) return false;
  block.values.resize(cells);
  for (Int& value : block.values) {
    if (!take(in, value)) return false;
  }
  return true;
}

}  // namespace detail

// Writes rows * columns values a block, padding with the simplest value as a replay would.
inline std::string encode(const Message& message) {
  std::string out(detail::kMagic);
  detail::put(out, message.scale);
  detail::put(out, message.tape ? 1 : 0);
  if (!message.tape) return out;
  detail::put(out, static_cast<Int>(message.tape->size()));
  for (const Block& block : *message.tape) {
    detail::put(out, static_cast<Int>(block.kind));
    for (const Int field : {block.low, block.high, block.rows, block.columns}) {
      detail::put(out, field);
    }
    const auto held = static_cast<Int>(block.values.size());
    for (Int i = 0; i < block.rows * block.columns; ++i) {
      detail::put(out, i < held ? block.values[i] : simplest(block.low, block.high));
    }
  }
  return out;
}

// Empty unless `in` is exactly one message of this version. Memory is linear in its length.
inline std::optional<Message> decode(std::string_view in) {
  if (in.substr(0, detail::kMagic.size()) != detail::kMagic) return std::nullopt;
  in.remove_prefix(detail::kMagic.size());
  Int scale = 0;
  Int has_tape = 0;
  if (!detail::take(in, scale, 0, kFullScale) || !detail::take(in, has_tape, 0, 1)) {
    return std::nullopt;
  }
  Message message;
  message.scale = static_cast<int>(scale);
  if (has_tape != 0) {
    Int blocks = 0;
    if (!detail::take(in, blocks, 0, INT32_MAX)) return std::nullopt;
    Tape tape;
    for (; blocks > 0; --blocks) {
      if (!detail::take(in, tape.emplace_back())) return std::nullopt;
    }
    message.tape = std::move(tape);
  }
  if (!in.empty()) return std::nullopt;
  return message;
}

}  // namespace draw
