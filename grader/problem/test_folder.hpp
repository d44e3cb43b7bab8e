// A loose folder of tests as a problem.
#pragma once

#include "problem/problem.hpp"

namespace grader {

// Every test earns an equal share of 100 points.
Group default_group();

// In natural order, all in group 0. Throws InputError when there are none, when two files claim
// one place, or when half of a test is missing (with `answers_optional`, only its input).
std::vector<Test> find_tests(const fs::path& folder, bool answers_optional);

// With the default limits and check. A DMOJ init.yml that lists the tests is obeyed.
Problem load_test_folder(const fs::path& folder, bool answers_optional = false);

}  // namespace grader
