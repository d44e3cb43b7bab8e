// The time limit of a problem that states none.
#pragma once

#include "engine/job.hpp"
#include "problem/spec.hpp"

namespace grader {

// Applies the problem's TimeLimitRule, if it has one. The slowest run is remembered for these
// sources, tests and compilers, so the limit does not vary from one command to the next. Throws
// InputError if no accepted submission can be measured.
ProblemSpec with_time_limit(Job& job, ProblemSpec problem);

}  // namespace grader
