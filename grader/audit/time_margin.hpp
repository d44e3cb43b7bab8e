// The check `time-limit`: correct solutions stay well under it, and too-slow ones go well over.
#pragma once

#include "audit/audited_solution.hpp"
#include "audit/inspection.hpp"

namespace grader {

void check_time_margins(Inspection& inspection, const std::vector<AuditedSolution>& candidates);

}  // namespace grader
