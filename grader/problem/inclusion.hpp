// What a problem adds to each solution before it is compiled: the setter's files and constants.
#pragma once

#include "compile/source.hpp"
#include "problem/problem.hpp"

namespace grader {

// The source as it is compiled. Whatever runs a solution calls this; a second call changes nothing.
Source with_included_files(const Problem& problem, Source source);

// Replaces each {{name}} that is among the constants.
std::string with_constants(std::string_view text,
                           const std::map<std::string, std::string>& constants);

}  // namespace grader
