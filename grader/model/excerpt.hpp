// The few lines of an input or output that a person is shown.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/units.hpp"

namespace grader {

struct Excerpt {
  struct Line {
    std::size_t number = 0;
    std::string text;                   // printable, with … where it was cut
    std::optional<std::size_t> mark{};  // the offset in `text` of the place of interest
  };
  std::vector<Line> lines{};
  Bytes size{};  // of the whole text
  bool continues = false;
};

// At most `max_lines` from the start, or around `mark` (an offset, at most the text's size).
// Reads nothing far beyond them.
Excerpt excerpt_of(std::string_view text, std::size_t max_lines,
                   std::optional<std::size_t> mark = std::nullopt);

}  // namespace grader
