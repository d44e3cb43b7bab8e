// The list of tests in a DMOJ problem's init.yml.
#pragma once

#include "problem/formats/test_folder.hpp"

namespace grader::problem {

// Adds a group for each case: one test, or a batch. Adds nothing if the file lists none, and so
// leaves the tests to be found by name. Throws InputError, also for a key that is not supported.
void read_dmoj_tests(const fs::path& init_file, const FolderOptions& options, ProblemSpec& problem);

// Whether DMOJ, when init.yml lists no tests, takes a test of this name as a part of a batch.
bool is_in_dmoj_batch(const Test& test);

}  // namespace grader::problem
