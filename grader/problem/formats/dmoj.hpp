// The tests and the check of a DMOJ problem, from its init.yml.
#pragma once

#include "problem/formats/test_folder.hpp"

namespace grader::problem {

// Adds a group for each case: one test, or a batch. Adds none if the file leaves the tests to be
// found by name, and they are all worth the same. Throws InputError, also for a key that is not
// supported.
void read_dmoj_tests(const fs::path& init_file, const FolderOptions& options, ProblemSpec& problem);

}  // namespace grader::problem
