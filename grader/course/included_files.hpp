// Keeps the source of the teacher's included files, which may hold hidden tests, out of what a
// student is shown: compilers, stack traces and failed assertions all quote it.
#pragma once

#include "course/class_results.hpp"
#include "engine/language/source.hpp"

namespace grader::course {

// `source` is the program with its included files. What the teacher sees stays whole.
void hide_included_files(const engine::Source& source, Mark& mark);
void hide_included_files(const engine::Source& source, FailingInput& failing);

}  // namespace grader::course
