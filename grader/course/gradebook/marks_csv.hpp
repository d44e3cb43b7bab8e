// Writes gradebook.csv, which holds the marks as a table for a spreadsheet.
#pragma once

#include "course/class_results.hpp"

namespace grader::course {

// UTF-8 with a BOM and CRLF, one row a student. The same marks give the same bytes. A score that is
// not known is empty, never 0, and no cell is a formula.
std::string gradebook_csv(const ClassResults& results);

}  // namespace grader::course
