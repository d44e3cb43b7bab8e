// Seeks an input that fails each mutant which the tests let through.
#pragma once

#include "judge/referee.hpp"
#include "mutation/mutant.hpp"

namespace grader::mutation {

// Fills in the result's survivors, in the order given, and its killers. There must be a survivor.
void hunt(Pipeline& pipeline, const Problem& problem, const Referee& referee,
          const std::vector<const Mutant*>& survivors, MutationResult& result);

}  // namespace grader::mutation
