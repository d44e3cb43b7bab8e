// Reads config/problems/NAME.yaml.
#pragma once

#include "problem/spec.hpp"

namespace grader::problem {

// `root` is the workspace that holds the file. Throws InputError.
ProblemSpec load_problem_file(const fs::path& file, const fs::path& root);

// Only the aliases, so that finding one problem does not depend on the others being right.
Strings aliases_in(const fs::path& file);

}  // namespace grader::problem
