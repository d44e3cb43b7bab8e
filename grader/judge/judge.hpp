// Judges submissions on a problem's tests.
#pragma once

#include "problem/pipeline.hpp"
#include "problem/problem.hpp"

namespace grader {

// Builds the problem's tests, then runs them in parallel. Unless `all_tests`, a submission stops at
// its first failure in the problem's order; the results do not depend on the number of workers.
std::vector<SubmissionResult> judge(Pipeline& pipeline, Problem& problem,
                                    const std::vector<Source>& sources, bool all_tests);

// The result for a source that did not become a program: CE, or JE if the host is at fault.
SubmissionResult unbuilt_result(const Source& source, const BuildOutcome& outcome);

}  // namespace grader
