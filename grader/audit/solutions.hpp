// Judges a problem's known solutions, for the checks that look at their verdicts and times.
#pragma once

#include "audit/auditor.hpp"
#include "audit/solution_runs.hpp"

namespace grader::audit {

// Those that do not compile, or cannot run here, become findings.
std::vector<SolutionRuns> run_solutions(Auditor& auditor, const judge::PreparedProblem& problem,
                                        problem::KnownSolutions known);

}  // namespace grader::audit
