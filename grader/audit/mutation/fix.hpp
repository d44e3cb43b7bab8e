// Saves the inputs that catch escaped mutants as new tests.
#pragma once

#include "audit/mutation/mutation_result.hpp"
#include "problem/workspace.hpp"

namespace grader::audit {

// Saves the result's killers as tests of the problem, and lists them in `result.added`. With none
// it writes nothing. Throws InputError.
void fix_escapes(const problem::Workspace& workspace, const problem::ProblemSpec& problem,
                 MutationResult& result);

// Picks a few sets that together cover all the elements. It chooses greedily, preferring the
// earlier set in a tie, and then drops any set that later choices made needless.
std::vector<std::size_t> greedy_set_cover(const std::vector<std::vector<std::size_t>>& sets);

}  // namespace grader::audit
