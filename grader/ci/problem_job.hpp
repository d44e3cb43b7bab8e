// Judges the solutions of one problem, and says what their verdicts mean for the check.
#pragma once

#include "ci/check.hpp"
#include "ci/scan.hpp"

namespace grader::ci {

// A problem, loaded, with the solutions that this shard judges.
struct ProblemJob {
  Target target{};
  problem::ProblemSpec problem{};
  std::vector<problem::ProblemSpec>
      successors{};  // what the change makes of it; only their new inputs are used
  std::vector<const Solution*> solutions{};
};

// Adds to `results`, with paths from the root. A problem that fails gives its solutions JE.
void check_problem_job(ProblemJob& problem_job, engine::Job& job, const Revisions& revisions,
                       const CheckOptions& options, RepoResults& results);

}  // namespace grader::ci
