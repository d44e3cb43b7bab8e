// Running a problem's own programs. Their failure is a JudgeError, never a verdict.
#pragma once

#include <optional>

#include "compile/program.hpp"

namespace grader {

// Generous, since a brute force may be slow: at least 30 s and 2 GiB.
Limits tool_limits(const Limits& problem);

// `role` completes "the …": "generator", "reference". Returns its output.
Contents run_tool(const Program& tool, std::string_view role, Sandbox& sandbox,
                  const Limits& limits, std::string_view input, const Strings& arguments = {},
                  const RunHooks& hooks = {});

// Why the validator rejects the input; empty if it exits with 0 or 42.
std::optional<std::string> rejection_of(const Program& validator, Sandbox& sandbox,
                                        const Limits& limits, std::string_view input);

}  // namespace grader
