// The places where a change would plainly not show in a program's output.
#pragma once

#include "mutation/code.hpp"

namespace grader::mutation {

// For each token, whether to leave it alone: tuning of input and output, debugging, exit statuses,
// checks that reading worked, spare capacity, and what nothing uses.
std::vector<bool> inert_tokens(const Code& code);

// Whether it matters not which way the comparison at `i` takes a tie, as when it keeps a maximum.
bool ignores_ties(const Code& code, std::size_t i);

// Whether the variable declared at `i` is overwritten, and never built upon: a maximum so far, or
// one that is read in.
bool is_overwritten(const Code& code, std::size_t i);

}  // namespace grader::mutation
