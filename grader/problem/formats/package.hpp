// Loads a problem that is packaged in another judge's format, as a folder or an archive.
#pragma once

#include "problem/formats/test_folder.hpp"

namespace grader::problem {

// A .zip or .kpp file, or a folder in the format of Kattis, Polygon, CMS, Library Checker or
// testcase.ac.
bool is_package(const fs::path& path);

// Runs nothing. Throws InputError for whatever could not be judged as the package asks, and warns
// of the rest that is not supported.
ProblemSpec load_package(const fs::path& path, const FolderOptions& options = {});

// A package, or else a folder of tests, with the tests that were saved for it.
ProblemSpec load_problem_at(const fs::path& path, const FolderOptions& options);

// Never among a package's own tests, where a new one would change what the others are worth.
fs::path saved_tests_of(const fs::path& location);

}  // namespace grader::problem
