// Writes the result of mutation testing as text for a person.
#pragma once

#include "audit/mutation/mutation_result.hpp"
#include "base/style.hpp"

namespace grader::audit {

// The counts, each escape with its input, the undecided, notes, and the tests that were added.
std::string mutation_text(const MutationResult& result, const Style& style);

}  // namespace grader::audit
