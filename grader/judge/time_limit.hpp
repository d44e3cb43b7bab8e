// The time limit of a package that states none.
#pragma once

#include "problem/pipeline.hpp"
#include "problem/problem.hpp"

namespace grader {

// Does nothing unless Package::infers_time_limit. The slowest run is remembered
// for these sources, inputs and compilers, so the limit does not vary from one command to the next.
// Throws InputError if no accepted submission can be measured.
void settle_time_limit(Pipeline& pipeline, Problem& problem);

}  // namespace grader
