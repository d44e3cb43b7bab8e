// Parses what follows the colon of a named value: numbers, letters, words or a permutation.
#pragma once

#include "stress/format_scanner.hpp"

namespace grader::stress::format {

// What a `|` after a word or a number may mean, besides `add|remove`.
enum class Bar {
  JoinsWords,
  MaySeparate,      // the alternatives of a repeat, if no mere word follows
  SeparatesSpaced,  // also if it has a space before it
};

// `result` has its extents.
void parse_values(Scanner& in, Item& result, Bar bar);

}  // namespace grader::stress::format
