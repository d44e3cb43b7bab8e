// Writes a repository's results as text for a person. Its other formats share the wording.
#pragma once

#include "base/style.hpp"
#include "ci/repo_results.hpp"

namespace grader::ci {

// Solutions that pass are only counted.
std::string repo_text(const RepoResults& results, const Style& style);

// These are printable and without colour.
// One line: "WA (wrong answer) on test 3", "AC (accepted), but TLE is expected".
std::string solution_headline(const CheckedSolution& solution);
// The first difference or the compiler's message, any note, and the advice; with `excerpts`, also
// the input and the outputs. Each line is indented and ends with a newline.
std::string solution_detail(const CheckedSolution& solution, bool excerpts);
// One line: "12 solutions checked in 3 s: 11 passed, 1 failed", or why there were none.
std::string repo_tally(const RepoResults& results);

}  // namespace grader::ci
