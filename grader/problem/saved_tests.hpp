// Regression tests that a user has added to a problem: NAME.in and NAME.ans, in a folder of theirs.
#pragma once

#include "problem/spec.hpp"

namespace grader::problem {

// The name of such a folder within a workspace's testdata/NAME. Its file `format` holds a version.
inline constexpr const char* kSavedFolder = "saved";
inline constexpr std::string_view kSavedFormat = "1";

// None if there is no such folder. Throws InputError.
std::vector<Test> saved_tests_in(const fs::path& folder, bool answers_optional);

// Adds a test to the group of saved ones, where each is worth as much as the average test.
void append_test(ProblemSpec& problem, Test test, std::string name);

// Appends the tests in `folder`, if any, that the problem lacks. Throws InputError.
void add_saved_tests(ProblemSpec& problem, const fs::path& folder);

}  // namespace grader::problem
