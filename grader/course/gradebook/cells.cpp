#include "course/gradebook/cells.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "base/units.hpp"

namespace grader::course {
namespace {

bool starts_formula(std::string_view text) {
  constexpr std::array kStarts = {"=", "+", "-", "@", "＝", "＋", "－", "＠"};
  text.remove_prefix(std::min(text.find_first_not_of(" \""), text.size()));
  return std::any_of(kStarts.begin(), kStarts.end(),
                     [&](const char* start) { return text.starts_with(start); });
}

}  // namespace

std::optional<double> number_in(std::string_view cell) {
  return parse_number(replace_all(trim(cell), ",", "."));
}

std::string inert(std::string_view text) {
  const auto shown = printable(text);
  std::string result;
  for (std::size_t i = 0; i < shown.size(); ++i) {
    // Where Excel expects semicolons, it starts a cell at each one, quoted or not.
    const bool starts_cell = i == 0 || shown[i - 1] == ';';
    if (starts_cell && starts_formula(std::string_view(shown).substr(i))) result += '\'';
    result += shown[i];
  }
  return result;
}

std::string csv_cell(std::string_view value, char separator, bool always_quote) {
  const std::string special = {separator, ';', '"', '\r', '\n'};
  if (!always_quote && value.find_first_of(special) == std::string_view::npos) {
    return std::string(value);
  }
  return '"' + replace_all(value, "\"", "\"\"") + '"';
}

std::string csv_line(const Strings& cells) {
  constexpr std::size_t kLongestCell = 4000;  // Excel holds 32,767 characters, and escapes add some
  Strings written;
  written.reserve(cells.size());
  for (const auto& cell : cells) written.push_back(csv_cell(inert(cut(cell, kLongestCell)), ','));
  return join(written, ",") + "\r\n";
}

}  // namespace grader::course
