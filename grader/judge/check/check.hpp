// Compares an output with an answer. No processes, no files, no copy of either text.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "problem/check_rule.hpp"

namespace grader::judge {

struct Mismatch {
  // One printable line: "line 3: expected 16, got 18".
  std::string message;
  // The likely cause where it is recognisable, as one printable line; otherwise empty.
  std::string hint;
  // Where the first differing token starts in each text; its size if the text ended first.
  std::size_t answer_offset = 0;
  std::size_t output_offset = 0;
};

// Empty when the output is accepted. Time is linear in the texts.
// Except under Bytes, a byte order mark before the answer is ignored. Throws std::invalid_argument
// if a Float rule's tolerance is negative or no number.
std::optional<Mismatch> check_output(std::string_view output, std::string_view answer,
                                     const problem::CheckRule& rule);

}  // namespace grader::judge
