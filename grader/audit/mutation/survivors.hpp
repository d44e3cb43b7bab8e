// Judges mutants on a problem's tests.
#pragma once

#include "audit/mutation/mutant.hpp"
#include "judge/prepared_problem.hpp"

namespace grader::audit::mutation {

// Somewhat more time than the limit. What passes even this is too slow, whatever ran beside it.
engine::Limits with_margin(engine::Limits limits);

// Those that pass every test, in their order. Each meets the quickest tests first, and stops at its
// first failure.
std::vector<const Mutant*> survivors_among(engine::Job& job, const judge::PreparedProblem& problem,
                                           const std::vector<Mutant>& mutants, Strings& notes);

}  // namespace grader::audit::mutation
