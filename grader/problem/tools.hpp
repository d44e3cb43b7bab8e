// Running a problem's own programs. Their failure is a JudgeError, never a verdict.
#pragma once

#include <optional>

#include "engine/job.hpp"
#include "engine/language/program.hpp"
#include "problem/spec.hpp"
#include "submission/load.hpp"

namespace grader::problem {

// How to read one of the problem's own programs or solutions.
submission::SourceOptions tool_options(const ProblemSpec& problem,
                                       const std::vector<fs::path>& include_path);
// A generator, validator, checker or reference, read once for each job. Throws InputError.
engine::Source load_tool(const engine::Job& job, const ProblemSpec& problem, const fs::path& path);

// Generous, since a brute force may be slow: at least 30 s and 2 GiB.
engine::Limits tool_limits(const engine::Limits& problem);

// `role` completes "the …": "generator", "reference". Returns its output.
Contents run_tool(const engine::Program& tool, std::string_view role, engine::Sandbox& sandbox,
                  const engine::Limits& limits, std::string_view input,
                  const Strings& arguments = {}, const engine::RunHooks& hooks = {});

// The input that a generator makes, as it wrote it.
Contents run_generator(const engine::Program& generator, const GeneratorCall& call,
                       const ProblemSpec& problem, engine::Sandbox& sandbox);

// Throws the JudgeError for a run of it that did not succeed.
[[noreturn]] void fail_tool(const engine::Program& tool, std::string_view role,
                            const Strings& arguments, const engine::RunStats& run,
                            const engine::Limits& limits, const engine::Sandbox& sandbox);

// Of its tests and of stress, each once.
std::vector<fs::path> generators_of(const ProblemSpec& problem);

}  // namespace grader::problem
