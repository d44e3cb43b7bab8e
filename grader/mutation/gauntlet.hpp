// Runs mutants through a problem's tests.
#pragma once

#include "judge/referee.hpp"
#include "mutation/mutant.hpp"

namespace grader::mutation {

// Somewhat more time than the limit. What overruns even this is too slow, in company or alone.
Limits with_margin(Limits limits);

// Those that pass every test, in their order. Each meets first the tests that have caught the most
// for their cost, and stops at its first failure; that order changes only the time taken.
std::vector<const Mutant*> survivors_among(Pipeline& pipeline, const Problem& problem,
                                           const Referee& referee,
                                           const std::vector<Mutant>& mutants, Strings& notes);

}  // namespace grader::mutation
