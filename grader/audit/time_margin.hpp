// The check `time-limit`: correct solutions stay well under it, and too-slow ones go well over.
#pragma once

#include "audit/inspection.hpp"
#include "audit/specimen.hpp"

namespace grader {

void check_time_margins(Inspection& inspection, const std::vector<Specimen>& specimens);

}  // namespace grader
