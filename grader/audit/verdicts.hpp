// The check `solutions`: correct ones agree with the answers, and each wrong one gets its verdict.
#pragma once

#include "audit/audited_solution.hpp"
#include "audit/inspection.hpp"

namespace grader {

// Compiles and runs them. Those that do not compile, or cannot run here, become findings.
std::vector<AuditedSolution> run_solutions(Inspection& inspection, const Referee& referee,
                                           KnownSolutions known);

// Returns the sources of the correct ones that did as expected.
std::vector<Source> check_verdicts(Inspection& inspection,
                                   const std::vector<AuditedSolution>& candidates);

}  // namespace grader
