// Where a class was judged, as far as that bears on its times.
#pragma once

#include "course/class_results.hpp"
#include "engine/language/toolchain.hpp"

namespace grader::course {

// In a Slurm job it has the node's name.
const Host& this_host();

// For Mark::compiler. Equal for the same build on any host.
std::string describe_tools(const engine::Toolchain& tools);

// Adds a warning for each way in which the hosts behind the marks differ.
void warn_of_unlike_hosts(ClassResults& results);

}  // namespace grader::course
