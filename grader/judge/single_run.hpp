// Runs a program once, on an input of the user's.
#pragma once

#include "engine/job.hpp"
#include "judge/test_run.hpp"
#include "problem/spec.hpp"

namespace grader::judge {

// Under the problem's limits and check; its tests are not used. With a reference, the output is
// checked against that one's. Throws JudgeError when the reference fails.
SingleRunResult run_once(engine::Job& job, const problem::ProblemSpec& problem,
                         const engine::Source& source, const engine::Source* reference,
                         std::string_view input,
                         const decltype(engine::RunHooks::on_output)& on_output = {});

// What that run was judged on.
Case case_of(const problem::ProblemSpec& problem, std::string_view input,
             const SingleRunResult& result);

}  // namespace grader::judge
