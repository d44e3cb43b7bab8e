// Makes safe file names from users' text.
#pragma once

#include "course/roster.hpp"

namespace grader::course {

// One short path component that Linux, macOS and Windows all accept. Letters of any script stay.
std::string safe_file_name(std::string_view text);

// A safe file name for each student, made of their name and any id. No two are equal, even if
// letter case is ignored.
Strings student_file_names(const std::vector<Student>& students);

}  // namespace grader::course
