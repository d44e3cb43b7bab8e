// The last step before a class's results are shown or written.
#pragma once

#include "course/class_results.hpp"

namespace grader::course {

// Settles the standings, and warns of what only the whole class shows. Call it once.
void conclude(ClassResults& results);

}  // namespace grader::course
