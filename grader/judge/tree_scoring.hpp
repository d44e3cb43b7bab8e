// The part of `score` for a problem with a ScoreTree.
#pragma once

#include "judge/custom_grader.hpp"
#include "problem/spec.hpp"

namespace grader::judge {

// Sets the score, the points and each group's points; `result.groups` must exist. A legacy package
// also decides the verdict, and a score that the package forbids makes it a judge error.
void score_by_tree(const problem::ProblemSpec& problem, SubmissionResult& result,
                   const GroupGrader& custom);

}  // namespace grader::judge
