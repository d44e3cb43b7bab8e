// Finds the places where a change would clearly not show in a program's output.
#pragma once

#include "audit/mutation/code.hpp"

namespace grader::audit::mutation {

// For each token, whether to leave it alone: tuning of input and output, debugging, exit statuses,
// checks that reading worked, spare capacity, and what nothing uses.
std::vector<bool> unmutated_tokens(const Code& code);

// Whether a tie in the comparison at `i` makes no difference, as when it keeps a maximum.
bool ignores_ties(const Code& code, std::size_t i);

// Whether the variable declared at `i` is only overwritten, and never added to. Examples are a
// maximum so far, and a value that is read in.
bool is_overwritten(const Code& code, std::size_t i);

}  // namespace grader::audit::mutation
