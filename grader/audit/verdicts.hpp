// The check `solutions`: correct ones agree with the answers, and each wrong one gets its verdict.
#pragma once

#include "audit/inspection.hpp"
#include "audit/specimen.hpp"

namespace grader {

// Returns the sources of the correct ones that did as expected.
std::vector<Source> check_verdicts(Inspection& inspection, const std::vector<Specimen>& specimens);

}  // namespace grader
