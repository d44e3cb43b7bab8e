// What a student's feedback is called.
#pragma once

#include "course/class_results.hpp"

namespace grader::course {

// "NAME_ID.html" for each student: valid on Windows and macOS too, and distinct even where letter
// case is ignored. Names that would clash also get a digest of the student's key, so none depends
// on the order of the class.
Strings page_names(const std::vector<StudentMarks>& students);

// The entry by which Canvas or Moodle will hand a file back to this student: one of their own.
// Empty if they have none.
std::optional<std::string> upload_name(CourseSystem system, const StudentMarks& student);

}  // namespace grader::course
