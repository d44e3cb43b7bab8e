// A problem that is ready for judging.
#pragma once

#include <memory>
#include <mutex>

#include "judge/fingerprint.hpp"
#include "judge/test_runner.hpp"

namespace grader::judge {

// `Skip` is for a caller that looks for a problem's faults itself, or has had them looked for.
enum class ProblemChecks { Refuse, Skip };

// Its tests are built, its time limit is known and its checker is compiled. It never changes, so
// any number of jobs of the same engine may share it.
class PreparedProblem {
 public:
  // Throws JudgeError if one of the problem's programs fails, and what `with_time_limit` and
  // `check_problem` throw.
  PreparedProblem(engine::Job& job, problem::ProblemSpec problem,
                  ProblemChecks checks = ProblemChecks::Refuse);
  PreparedProblem(const PreparedProblem&) = delete;
  PreparedProblem& operator=(const PreparedProblem&) = delete;

  const problem::ProblemSpec& spec() const { return spec_; }
  const TestRunner& runner() const { return runner_; }
  // The first call reads every test.
  const Fingerprint& fingerprint(engine::Job& job) const;

 private:
  const problem::ProblemSpec spec_;
  const TestRunner runner_;
  mutable std::mutex mutex_;
  mutable std::optional<Fingerprint> fingerprint_;
};

}  // namespace grader::judge
