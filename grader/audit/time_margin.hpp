// The check `time-limit`: correct solutions stay well under it, and too-slow ones go well over.
#pragma once

#include "audit/auditor.hpp"
#include "audit/solution_runs.hpp"

namespace grader::audit {

void check_time_margins(Auditor& auditor, const std::vector<SolutionRuns>& all_runs);

}  // namespace grader::audit
