// Regression tests that a user has added to a problem: NAME.in and NAME.ans, in a folder of theirs.
#pragma once

#include "compile/job.hpp"
#include "model/stress_result.hpp"
#include "problem/problem.hpp"

namespace grader {

// The name of such a folder within a workspace's testdata/NAME. Its file `format` holds a version.
inline constexpr const char* kSavedFolder = "saved";

// Adds a test to the group of saved ones, where each is worth as much as the average test.
void append_test(Problem& problem, Test test, std::string name);

// Appends the tests in `folder`, if any, that the problem lacks. Throws InputError.
void add_saved_tests(Problem& problem, const fs::path& folder);

// As PREFIX-1, PREFIX-2 and so on, never over another file. An input that the
// folder already stores is not saved again. Throws InputError.
SavedTest save_test(const Problem& problem, const fs::path& folder, const std::string& prefix,
                    std::string_view input, std::string_view answer);

struct NewCase {
  std::string input;
  std::optional<std::string> answer;
};

// Checks a pasted case: validates the input, tidying its blanks if that is all it lacks, and takes
// the answer from the reference where there is one. Throws InputError, also when the two answers
// differ and no checker judges. `name` is what errors call the input.
NewCase vet_case(Job& job, const Problem& problem, NewCase given, const std::string& name);

}  // namespace grader
