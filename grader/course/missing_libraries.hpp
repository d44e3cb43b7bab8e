// Failures that may be the host's, in a way that the grader cannot check: a library that the course
// uses is not installed.
#pragma once

#include "course/class_results.hpp"

namespace grader::course {

// Adds a warning that points to --rejudge, if any mark looks like one.
void warn_of_missing_libraries(ClassResults& results);

}  // namespace grader::course
