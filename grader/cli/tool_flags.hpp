// The flags that give a problem a reference, a generator or a validator, or replace its own.
#pragma once

#include <map>

#include "cli/session.hpp"
#include "stress/input_format.hpp"

namespace grader::cli {

Parameters with_tool_parameters(Parameters own);
bool has_tool_flags(const Arguments& arguments);

// Both throw InputError.
void use_tool_flags(Session& session, problem::ProblemSpec& problem);
std::optional<stress::InputFormat> input_format_in(const Arguments& arguments);

}  // namespace grader::cli
