// File names made from users' text.
#pragma once

#include "model/roster.hpp"

namespace grader {

// One short path component that Linux, macOS and Windows all accept. Letters of any script stay.
std::string safe_file_name(std::string_view text);

// For each student a safe name, unlike the others even in letter case: their own, then any id.
Strings student_file_names(const std::vector<Student>& students);

}  // namespace grader
