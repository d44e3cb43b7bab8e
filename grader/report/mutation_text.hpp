// Writes the result of mutation testing as text for a person.
#pragma once

#include "model/mutation_result.hpp"
#include "report/style.hpp"

namespace grader {

// The counts, each escape with its input, the undecided, notes, and the tests that were added.
std::string mutation_text(const MutationResult& result, const Style& style);

}  // namespace grader
