// The list of tests in a DMOJ problem's init.yml.
#pragma once

#include "problem/problem.hpp"

namespace grader {

// Adds a group for each case: one test, or a batch. Adds nothing if the file lists none, and so
// leaves the tests to be found by name. Throws InputError.
void read_dmoj_tests(const fs::path& init_file, Problem& problem);

}  // namespace grader
