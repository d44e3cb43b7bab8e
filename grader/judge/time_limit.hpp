// The time limit of a problem that states none.
#pragma once

#include "engine/job.hpp"
#include "problem/spec.hpp"

namespace grader::judge {

// Applies the problem's TimeLimitRule, if it has one. The slowest run is remembered for these
// sources, tests and compilers, so the limit does not vary from one command to the next. Throws
// InputError if no accepted submission can be measured.
problem::ProblemSpec with_time_limit(engine::Job& job, problem::ProblemSpec problem);

}  // namespace grader::judge
