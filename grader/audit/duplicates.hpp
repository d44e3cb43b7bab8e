// The check `duplicates`: no two tests are the same.
#pragma once

#include "audit/auditor.hpp"

namespace grader::audit {

// The tests must have their inputs.
void check_duplicates(Auditor& auditor);

}  // namespace grader::audit
