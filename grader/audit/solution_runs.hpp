// Runs a problem's known solutions, for the checks that look at their verdicts and times.
#pragma once

#include "audit/inspection.hpp"
#include "audit/specimen.hpp"

namespace grader {

// Compiles and runs them. Those that do not compile, or cannot run here, become findings.
std::vector<Specimen> run_solutions(Inspection& inspection, const Referee& referee,
                                    KnownSolutions known);

}  // namespace grader
