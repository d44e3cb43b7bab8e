// The check `solutions`: correct ones agree with the answers, and each wrong one gets its verdict.
#pragma once

#include "audit/auditor.hpp"
#include "audit/solution_runs.hpp"

namespace grader::audit {

// Returns the sources of the correct ones that did as expected.
std::vector<engine::Source> check_verdicts(Auditor& auditor,
                                           const std::vector<SolutionRuns>& all_runs);

}  // namespace grader::audit
