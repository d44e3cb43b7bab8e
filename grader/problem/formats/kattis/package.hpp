// Loads Kattis/ICPC problem packages, legacy and 2025-09, with DOMjudge's additions.
#pragma once

#include "problem/spec.hpp"

namespace grader::problem {

// A .zip or .kpp file, or a folder with data/sample or data/secret and either a problem.yaml or one
// of DOMjudge's files.
bool is_package(const fs::path& path);

// Runs nothing, and follows no link out of the package. Throws InputError for whatever could not be
// judged as the package asks, and warns of the rest that is not supported.
ProblemSpec load_package(const fs::path& path);

}  // namespace grader::problem
