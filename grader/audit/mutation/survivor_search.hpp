// Seeks an input that fails each mutant which the tests let through.
#pragma once

#include "audit/mutation/mutant.hpp"
#include "judge/test_runner.hpp"

namespace grader::audit::mutation {

// Fills in the result's survivors, in the order given, and its killers. There must be a survivor.
void search_survivors(engine::Job& job, const problem::ProblemSpec& problem,
                      const judge::TestRunner& runner, const std::vector<const Mutant*>& survivors,
                      MutationResult& result);

}  // namespace grader::audit::mutation
