// Describes how an output is compared with an answer.
#pragma once

#include <optional>
#include <string>

namespace grader::problem {

enum class CheckKind { Exact, Tokens, Bytes, Float, Numbers, Contains, Regex };

// How other judges' comparisons treat the end of a line, where that differs from ours.
enum class LineBreaks {
  Usual,
  AsSpaces,     // for Exact: a line break may stand for one space
  Count,        // for Tokens and Float: each word must be on its line
  CountFilled,  // the same, but empty lines are passed over
};

// Those that find numbers among other text, and so may have a tolerance without being Float.
constexpr bool finds_numbers(CheckKind kind) {
  return kind == CheckKind::Numbers || kind == CheckKind::Contains;
}

struct CheckRule {
  CheckKind kind = CheckKind::Exact;
  // Non-negative decimal numbers, kept as written ("1e-4"): a double could not tell whether a
  // number lies exactly on the bound. Given both, meeting either is enough.
  std::optional<std::string> absolute_tolerance{};
  std::optional<std::string> relative_tolerance{};
  bool ignores_case = false;   // ASCII only, except under Regex
  bool exact_spacing = false;  // for Tokens and Float, as in a package's default validator
  LineBreaks line_breaks = LineBreaks::Usual;
  bool accepts_any = false;  // for inputs without answers, on which a program only has to run

  // Whether tests must reach the program and the check byte for byte.
  bool needs_raw_data() const { return kind == CheckKind::Bytes || exact_spacing; }
};

}  // namespace grader::problem
