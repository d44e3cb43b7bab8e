// The check `solutions`: correct ones agree with the answers, and each wrong one gets its verdict.
#pragma once

#include "audit/inspection.hpp"
#include "audit/specimen.hpp"

namespace grader {

// Compiles and runs them. Those that do not compile, or cannot run here, become findings.
std::vector<Specimen> run_solutions(Inspection& inspection, const Referee& referee,
                                    KnownSolutions known);

// Returns the sources of the correct ones that did as expected.
std::vector<Source> check_verdicts(Inspection& inspection, const std::vector<Specimen>& specimens);

}  // namespace grader
