// Writes the teacher's report on a class. It shows hidden tests, so it is not for students.
#pragma once

#include "course/class_results.hpp"

namespace grader::course {

// One HTML file that needs nothing else. Only one student's part of it is in memory at a time.
// Throws JudgeError.
void write_class_report(const ClassResults& results, const fs::path& file);

// Its content security policy.
std::string class_report_policy();

}  // namespace grader::course
