// Runs mutation testing, which asks whether the tests would catch a small mistake in a solution.
#pragma once

#include "audit/mutation/mutation_result.hpp"
#include "engine/job.hpp"
#include "judge/prepared_problem.hpp"
#include "problem/spec.hpp"

namespace grader::audit {

struct MutationOptions {
  std::size_t mutants = 60;  // that compile; fewer if there are no more
  std::uint64_t seed = 1;
};

// Mutates those of `correct` that are in C or C++ and pass the tests; a note names any other. Give
// them as loaded, without the problem's included files.
// Throws JudgeError when one of the problem's programs fails.
MutationResult mutate_and_judge(engine::Job& job, const judge::PreparedProblem& problem,
                                const std::vector<engine::Source>& correct,
                                const MutationOptions& options);

}  // namespace grader::audit
