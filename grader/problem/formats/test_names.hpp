// Decides which test a file belongs to, from the names that judges and their tools use.
#pragma once

#include <optional>
#include <string>

#include "base/files.hpp"

namespace grader::problem {

struct TestFileName {
  bool is_input = false;
  std::string
      test;      // the same for an input and its answer: "test/1.in" and "test/1.out" give "test/1"
  int rank = 0;  // of several answers to one input, the lowest is the likeliest
  bool may_be_data = false;  // NAME.dat is an input only if it has an answer and no rival
};

// For a path relative to the folder of tests. Empty for a file that is no test's.
std::optional<TestFileName> parse_test_name(const fs::path& path);

// Holds a test's input while it is being saved. As long as this file exists, the test is ignored.
inline fs::path pending_input_of(const fs::path& answer) {
  return answer.parent_path() / ("." + answer.stem().string() + ".pending");
}

}  // namespace grader::problem
