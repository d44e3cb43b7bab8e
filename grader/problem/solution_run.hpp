// Runs a submission or the reference as its problem asks: with the test's arguments and files, and
// with named files in place of the standard streams.
#pragma once

#include "engine/language/program.hpp"
#include "problem/spec.hpp"

namespace grader::problem {

struct SolutionRun {
  engine::Run run;            // its output is the named file's, if the problem names one
  bool lacks_output = false;  // it left no plain file of that name
};

SolutionRun run_solution(const engine::Program& program, const ProblemSpec& problem,
                         const TestSetup& setup, engine::Sandbox& sandbox,
                         const engine::Limits& limits, std::string_view input,
                         const engine::RunHooks& hooks = {});

// Under the limits for tools. Throws JudgeError if it fails.
Contents run_reference(const engine::Program& reference, const ProblemSpec& problem,
                       const TestSetup& setup, engine::Sandbox& sandbox, std::string_view input,
                       const engine::RunHooks& hooks = {});

// Those that it finds in its working folder: relative to `setup.files`, in order.
std::vector<fs::path> files_of(const TestSetup& setup);
Contents given_file(const TestSetup& setup, const fs::path& name);
// Whether a solution gets nothing but stdin, and is heard only on stdout.
bool runs_plainly(const ProblemSpec& problem, const TestSetup& setup);
// Changes with all else that it gets; empty if it runs plainly.
std::string environment_key(const ProblemSpec& problem, const TestSetup& setup);

}  // namespace grader::problem
