// Reads and writes the text of one spreadsheet cell.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/text.hpp"

namespace grader::course {

// "7.5" or "7,5".
std::optional<double> number_in(std::string_view cell);
// Printable, and with an apostrophe wherever a spreadsheet would start a formula.
std::string inert(std::string_view text);
// In quotes if it needs them.
std::string csv_cell(std::string_view value, char separator, bool always_quote = false);
// A row of inert cells, with commas between them and its line end.
std::string csv_line(const Strings& cells);

}  // namespace grader::course
