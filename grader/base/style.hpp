// Formats terminal text. Colour is used if the stream is a terminal and NO_COLOR is not set.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"
#include "base/verdict.hpp"

namespace grader {

bool is_terminal(int descriptor);
// Its columns; 0 if it is no terminal.
std::size_t terminal_width(int descriptor);
// Breaks long lines at blanks. What follows a break lines up with the line's last column of text,
// if two blanks set one apart, or else is indented a little. A width of 0 changes nothing.
std::string wrapped(std::string_view text, std::size_t width);

struct Style {
  static Style of(int descriptor);

  std::string bold(std::string_view text) const { return paint("1", text); }
  std::string faint(std::string_view text) const { return paint("2", text); }
  std::string good(std::string_view text) const { return paint("1;32", text); }
  std::string bad(std::string_view text) const { return paint("1;31", text); }
  std::string notice(std::string_view text) const { return paint("1;33", text); }
  std::string as(Verdict verdict, std::string_view text) const;
  std::string paint(std::string_view code, std::string_view text) const;

  // A message that starts with a painted label, wrapped, with a line end.
  std::string message(std::string_view indent, std::string_view label, std::string_view text) const;

  bool colour = false;
  std::size_t width = 0;  // see terminal_width
};

// Printable cells in aligned columns, each row after `indent`.
std::string table(const std::vector<Strings>& rows, std::string_view indent = "");
// Every line after `prefix`.
std::string indented(std::string_view text, std::string_view prefix);
// Keeps a CI runner from reading a user's text as one of its commands (`::error`, `##[group]`).
std::string without_commands(std::string_view text);

}  // namespace grader
