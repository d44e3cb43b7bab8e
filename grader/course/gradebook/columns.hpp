// Reads from a column's title and cells whether it takes marks, and out of how many points.
#pragma once

#include "course/gradebook/layout.hpp"

namespace grader::course {

MarkColumn describe_column(const SheetLayout& layout, std::size_t index,
                           const SheetRow* points_row);
// "1,000.00" and "1.000,00" mean 1000. "1,000" could also mean 1, so the teacher is asked.
std::optional<double> points_in(std::string text);
// Whether a cell is waiting for a mark or holds a number. Other text, like "EX", is left alone.
bool takes_a_mark(std::string_view cell);
bool is_excused(std::string_view cell);

}  // namespace grader::course
