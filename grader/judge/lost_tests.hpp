// Which tests can no longer change a score, once another has failed.
#pragma once

#include <vector>

#include "problem/spec.hpp"

namespace grader::judge {

// Those after the test `failed`, which timed out, in order.
std::vector<std::size_t> tests_lost_with(const problem::ProblemSpec& problem, std::size_t failed);

// Those that a legacy package's `on_reject: break` does not look at once that test is rejected.
std::vector<std::size_t> tests_after_break(const problem::ScoreTree& tree, std::size_t failed);

}  // namespace grader::judge
