// What a student may be told of a crash on a hidden test.
#pragma once

#include <string>

#include "model/results.hpp"

namespace grader {

// One of a fixed list of texts, since the program chooses its own words and its exit status, and
// could spell out the test with them. Empty unless the test's verdict is RE.
std::string standard_cause_of(const TestResult& test);

}  // namespace grader
