// The check `duplicates`: no two tests are the same.
#pragma once

#include "audit/inspection.hpp"

namespace grader {

// The tests must have their inputs.
void check_duplicates(Inspection& inspection);

}  // namespace grader
