// Decides what a student may be told about a crash on a hidden test.
#pragma once

#include <string>

#include "judge/results.hpp"

namespace grader::judge {

constexpr const char* kFailsHiddenFile =
    "it does not compile with the hidden tests; check every name and signature that the task gives";

// Returns one of a fixed list of texts. The program chooses its own message and exit status, and
// could use them to leak the test. Empty unless the test's verdict is RE.
std::string standard_cause_of(const TestResult& test);

}  // namespace grader::judge
