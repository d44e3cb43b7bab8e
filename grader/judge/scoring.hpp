// From test results to points.
#pragma once

#include "problem/problem.hpp"

namespace grader {

// Fills in the groups and the score. `passed` has a place for each of the problem's tests; one that
// did not run has not passed.
void score(const Problem& problem, const std::vector<bool>& passed, SubmissionResult& result);

}  // namespace grader
