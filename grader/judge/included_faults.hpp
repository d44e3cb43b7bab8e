// Whether a submission failed only because the files that its problem includes are broken.
//
// A student's mistake often shows as an error in those files, so where the error is proves nothing.
// They are at fault only if they also fail with the reference, or with no student's code.
#pragma once

#include "judge/test_runner.hpp"

namespace grader {

// For a source, with its included files, that got CE with `message`. Throws JudgeError if they are
// at fault.
void require_included_files_compile(Job& job, const Problem& problem, const Source& source,
                                    const std::string& message);

// The same for one that crashed on the first test.
void require_included_files_run(Job& job, const Problem& problem, const TestRunner& runner,
                                const Source& source);

}  // namespace grader
