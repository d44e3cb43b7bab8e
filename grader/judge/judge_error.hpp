// Finds out whether a result holds a judge error on any test.
#pragma once

#include "judge/results.hpp"

namespace grader::judge {

// Null if no test has the verdict JE.
inline const TestResult* first_judge_error(const SubmissionResult& result) {
  for (const auto& test : result.tests) {
    if (test.verdict == Verdict::JudgeError) return &test;
  }
  return nullptr;
}

// The verdict is that of the first failure, so a later test's JE does not show in it.
inline bool has_judge_error(const SubmissionResult& result) {
  return result.verdict == Verdict::JudgeError || first_judge_error(result) != nullptr;
}

}  // namespace grader::judge
