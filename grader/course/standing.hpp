// Puts a student's marks together: the judged scores and the reviews, then the late rule. An
// adjustment replaces the result, and is not reduced again.
#pragma once

#include "course/class_results.hpp"

namespace grader::course {

// Call it once the marks are in. A second call changes nothing.
void settle_standings(ClassResults& results);

// "87.5", or "no mark".
std::string mark_text(std::optional<double> score);

// What the student may read of their reviews, a line for each.
Strings review_lines(const ClassResults& results, const StudentMarks& row);

}  // namespace grader::course
