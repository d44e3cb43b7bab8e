// The check `inputs`: every validator passes every input, and they do not pass just anything.
#pragma once

#include "audit/auditor.hpp"
#include "problem/validators.hpp"

namespace grader::audit {

// Of those that compile. The others become findings.
problem::InputValidator build_validators(Auditor& auditor);

// Why the input is invalid, or why a validator failed on it. Empty if it is valid. From any worker.
std::string input_error(const problem::InputValidator& validators, engine::Sandbox& sandbox,
                        std::string_view input, const problem::TestSetup& setup);

// The tests must have their inputs.
void check_inputs(Auditor& auditor, const problem::InputValidator& validators);

}  // namespace grader::audit
