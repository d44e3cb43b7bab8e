// Seeks an input that fails each mutant which the tests let through.
#pragma once

#include "judge/test_runner.hpp"
#include "mutation/mutant.hpp"

namespace grader::mutation {

// Fills in the result's survivors, in the order given, and its killers. There must be a survivor.
void hunt(Job& job, const Problem& problem, const TestRunner& runner,
          const std::vector<const Mutant*>& survivors, MutationResult& result);

}  // namespace grader::mutation
