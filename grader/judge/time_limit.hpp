// The time limit of a problem that states none.
#pragma once

#include "compile/job.hpp"
#include "problem/problem.hpp"

namespace grader {

// Applies the problem's TimeLimitRule, if it has one. The slowest run is remembered for these
// sources, tests and compilers, so the limit does not vary from one command to the next. Throws
// InputError if no accepted submission can be measured.
Problem with_time_limit(Job& job, Problem problem);

}  // namespace grader
