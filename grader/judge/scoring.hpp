// From test results to points.
#pragma once

#include "judge/custom_grader.hpp"
#include "problem/spec.hpp"

namespace grader::judge {

// Fills in the verdict, its message, the groups and the score from `result.tests`, which are the
// problem's first so many. A test that did not run earns nothing. Only score_quality changes a
// score after this. A package with a grader of its own needs `custom`.
void score(const problem::ProblemSpec& problem, SubmissionResult& result,
           const GroupGrader& custom = {});

// To two decimals, rounded down, so that only a full score shows as 100.
double as_percentage(double earned, double possible);

}  // namespace grader::judge
