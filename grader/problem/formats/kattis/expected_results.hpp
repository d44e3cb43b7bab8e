// Reads DOMjudge's comment `@EXPECTED_RESULTS@: WRONG-ANSWER, TIMELIMIT` in a submission.
#pragma once

#include "base/files.hpp"
#include "problem/expectation.hpp"

namespace grader::problem::kattis {

// Of a file, or of the first file in a folder that has one. Throws InputError for an unknown word.
std::optional<Expectation> tagged_expectation(const fs::path& program);

}  // namespace grader::problem::kattis
