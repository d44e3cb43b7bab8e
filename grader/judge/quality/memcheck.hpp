// Finds leaks and memory errors with valgrind. LeakSanitizer would need ptrace, which is denied.
#pragma once

#include "judge/prepared_problem.hpp"

namespace grader::judge {

// `sources` are those of sources_for. A fault names only its kind and the student's line, so that
// it tells nothing of a hidden test. Throws JudgeError if valgrind does not run.
Strings memory_errors(engine::Job& job, const PreparedProblem& problem,
                      const std::vector<engine::Source>& sources, const SubmissionResult& result);

}  // namespace grader::judge
