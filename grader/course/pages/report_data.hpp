// Writes the JSON that the report's script reads. Whatever bytes the results hold, it is valid
// UTF-8 with no `<`, so it cannot end the script element that carries it.
#pragma once

#include "course/class_results.hpp"

namespace grader::course {

// All but the students, who are referred to by position.
std::string class_data(const ClassResults& results);
// What the table, the grid and the charts need of a student: a letter for each test.
std::string row_data(const StudentMarks& student);
// The rest, which is parsed only when someone looks at that student.
std::string detail_data(const StudentMarks& student);

}  // namespace grader::course
