// Running a problem's own programs. Their failure is a JudgeError, never a verdict.
#pragma once

#include <optional>

#include "engine/job.hpp"
#include "engine/language/program.hpp"
#include "problem/spec.hpp"
#include "submission/load.hpp"

namespace grader {

// A generator, validator, checker or reference. Throws InputError.
Source load_tool(const fs::path& path, const Languages& languages,
                 const std::vector<fs::path>& include_path, const Encoding& encoding);
// The same, read once for each job.
Source load_tool(const Job& job, const ProblemSpec& problem, const fs::path& path);

// Generous, since a brute force may be slow: at least 30 s and 2 GiB.
Limits tool_limits(const Limits& problem);

// `role` completes "the …": "generator", "reference". Returns its output.
Contents run_tool(const Program& tool, std::string_view role, Sandbox& sandbox,
                  const Limits& limits, std::string_view input, const Strings& arguments = {},
                  const RunHooks& hooks = {});

// Throws the JudgeError for a run of it that did not succeed.
[[noreturn]] void fail_tool(const Program& tool, std::string_view role, const Strings& arguments,
                            const RunStats& run, const Limits& limits, const Sandbox& sandbox);

// Of its tests and of stress, each once.
std::vector<fs::path> generators_of(const ProblemSpec& problem);

}  // namespace grader
