// Turns escapes into tests.
#pragma once

#include "model/mutation_result.hpp"
#include "problem/workspace.hpp"

namespace grader {

// Saves the result's killers as tests of the problem, and lists them in `result.added`. With none
// it writes nothing. Throws InputError.
void fix_escapes(const Workspace& workspace, const Problem& problem, MutationResult& result);

// Few sets whose union is that of all, in the order chosen: greedily, preferring the earlier of
// equals, and then without any that the later choices made needless.
std::vector<std::size_t> small_cover(const std::vector<std::vector<std::size_t>>& sets);

}  // namespace grader
