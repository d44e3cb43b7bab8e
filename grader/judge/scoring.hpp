// From test results to points.
#pragma once

#include "problem/problem.hpp"

namespace grader {

// Fills in the groups and the score from `result.tests`, which are the problem's first so many. One
// that did not run earns nothing. A package may change the verdict too.
void score(const Problem& problem, SubmissionResult& result);

// To two decimals, rounded down, so that only a full score shows as 100.
double as_percentage(double earned, double possible);

}  // namespace grader
