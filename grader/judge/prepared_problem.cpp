#include "judge/prepared_problem.hpp"

#include "judge/problem_checks.hpp"
#include "judge/time_limit.hpp"
#include "problem/test_builder.hpp"

namespace grader::judge {

PreparedProblem::PreparedProblem(engine::Job& job, problem::ProblemSpec problem,
                                 ProblemChecks checks)
    : spec_(with_time_limit(job, problem::with_built_tests(job, std::move(problem)))),
      runner_(job, spec_) {
  if (checks == ProblemChecks::Refuse) check_problem(job, spec_, runner_);
}

const Fingerprint& PreparedProblem::fingerprint(engine::Job& job) const {
  const std::lock_guard lock(mutex_);
  if (!fingerprint_) fingerprint_ = fingerprint_of(job, spec_);
  return *fingerprint_;
}

}  // namespace grader::judge
