// The part of `score` for a problem with a ScoreTree.
#pragma once

#include "problem/problem.hpp"

namespace grader {

// Sets the score, the points and each group's points; `result.groups` must exist. A legacy package
// also decides the verdict, and a score that the package forbids makes it a judge error.
void score_by_tree(const Problem& problem, SubmissionResult& result);

}  // namespace grader
