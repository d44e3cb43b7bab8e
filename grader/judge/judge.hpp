// Judges submissions on a problem's tests.
#pragma once

#include "problem/pipeline.hpp"
#include "problem/problem.hpp"

namespace grader {

// Builds the problem's tests, then runs them in parallel. Unless `all_tests`, a submission stops at
// its first failure in the problem's order; the results do not depend on the number of workers.
std::vector<SubmissionResult> judge(Pipeline& pipeline, Problem& problem,
                                    const std::vector<Source>& sources, bool all_tests);

// A program that failed from its first test on may have been let down by its runtime. Then this
// turns the verdict into JE.
void excuse_if_runtime_is_broken(Pipeline& pipeline, const Language& language,
                                 SubmissionResult& result);

// The result for a source that did not become a program: CE, or JE if the host is at fault.
SubmissionResult unbuilt_result(const Source& source, const BuildOutcome& outcome);

}  // namespace grader
