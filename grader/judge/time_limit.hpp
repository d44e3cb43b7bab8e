// The time limit of a package that states none.
#pragma once

#include "problem/pipeline.hpp"
#include "problem/problem.hpp"

namespace grader {

// What a solution is measured under.
inline constexpr Duration kMeasuringLimit = std::chrono::seconds(60);

// `slowest` times the multiplier, rounded up to the resolution, and never zero.
Duration time_limit_for(Duration slowest, const Package& package);

// Does nothing unless Package::infers_time_limit. The slowest run is remembered
// for these sources, inputs and compilers, so the limit does not vary from one command to the next.
// Throws InputError if no accepted submission can be measured.
void settle_time_limit(Pipeline& pipeline, Problem& problem);

}  // namespace grader
