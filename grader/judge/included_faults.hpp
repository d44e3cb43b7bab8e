// Whether a submission failed only because the files that its problem includes are broken.
//
// A student's mistake often shows as an error in those files, so where the error is proves nothing.
// They are at fault only if they also fail with the reference, or with no student's code.
#pragma once

#include "judge/test_runner.hpp"

namespace grader::judge {

// For the source that is number `build` among sources_for, and got CE with `message`. Throws
// JudgeError if they are at fault.
void require_included_files_compile(engine::Job& job, const problem::ProblemSpec& problem,
                                    const engine::Source& source, std::size_t build,
                                    const std::string& message);

// Finds the tests that even the reference fails once the problem's files are added to it.
class DriverCheck {
 public:
  DriverCheck(engine::Job& job, const problem::ProblemSpec& problem, const TestRunner& runner)
      : job_(job), problem_(problem), runner_(runner) {}

  // For a source, with its included files, that failed that test. Throws JudgeError if they are at
  // fault.
  void require_reference_passes(const engine::Source& source, std::size_t test);

 private:
  engine::Job& job_;
  const problem::ProblemSpec& problem_;
  const TestRunner& runner_;
  std::map<std::pair<const engine::Language*, std::size_t>, Decision>
      decisions_;  // on the reference
};

}  // namespace grader::judge
