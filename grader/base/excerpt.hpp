// Cuts out the few lines of an input or output that are shown to a person.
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

  std::string text() const;  // of its lines
};

// At most `max_lines` lines from the start, or around `mark` (an offset, at most the text's size).
// It does not read the rest of a long text.
Excerpt excerpt_of(std::string_view text, std::size_t max_lines,
                   std::optional<std::size_t> mark = std::nullopt);

}  // namespace grader
