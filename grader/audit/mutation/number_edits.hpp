// Edits a number according to its role: a size, a table's entry, a bound or a constant.
#pragma once

#include "audit/mutation/code.hpp"
#include "audit/mutation/edits.hpp"

namespace grader::audit::mutation {

// For each token, whether it helps to give an array's size, directly or through a named constant.
std::vector<bool> size_tokens(const Code& code);

std::vector<Edit> number_edits(const Code& code, std::size_t i, bool is_size);

}  // namespace grader::audit::mutation
