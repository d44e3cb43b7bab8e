// The little language of --input-format, which describes an input in one line:
//
//   n:1..50 m:1..n; a[n]:-9..9; repeat m { l:1..n r:l..n }
//
// docs/stress.md is its reference.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "draw/source.hpp"

namespace grader::stress {

class InputFormat {
 public:
  static constexpr std::size_t kMaxLength = 10'000;
  static constexpr int kMaxNesting = 32;
  static constexpr draw::Int kMaxValues = 10'000'000;  // in one input
  static constexpr draw::Int kAnyReach = INT64_MAX;

  // Throws an InputError that points at the column of the mistake.
  explicit InputFormat(std::string spec);

  struct Bounds {
    draw::Int reach = kAnyReach;    // numbers that count nothing are drawn this near their simplest
    draw::Int values = kMaxValues;  // past this many there is no input
  };
  // Empty when the values drawn leave a later range empty, as n = 1 does in `n:1..9 k:1..n-1`;
  // then `why` points there. Throws InputError when the input would be too large.
  std::optional<std::string> generate(draw::Source& source, Bounds bounds,
                                      std::string* why = nullptr) const;
  std::optional<std::string> generate(draw::Source& source) const {
    return generate(source, {kAnyReach, kMaxValues});
  }

  const std::string& text() const;

  struct Tree;

 private:
  std::shared_ptr<const Tree> tree_;
};

}  // namespace grader::stress
