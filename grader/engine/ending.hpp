// Describes in words how a run ended.
#pragma once

#include <string>

#include "engine/limits.hpp"
#include "engine/run_stats.hpp"

namespace grader::engine {

// "SIGSEGV (an invalid memory access …)", "exit status 3", "used more than 2 s of CPU time".
std::string describe_ending(const RunStats& run, const Limits& limits);

}  // namespace grader::engine
