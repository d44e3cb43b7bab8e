// Writes the parts of a terminal report that several commands share.
#pragma once

#include "base/style.hpp"
#include "judge/results.hpp"

namespace grader::judge {

// A heading, then numbered lines with the place of interest marked.
std::string excerpt_text(std::string_view heading, const Excerpt& excerpt, const Style& style);
// The arguments and files, if there are any, and the input.
std::string inputs_text(const FailureDetail& detail, const Style& style);
// Expected, actual and stderr, whichever there are.
std::string outputs_text(const FailureDetail& detail, bool has_answer, const Style& style);
// Hints and the explanation.
std::string advice_text(const SubmissionResult& result, const Style& style);
// "time 1.2 ms of 2 s, memory 1.4 MiB of 128 MiB", with the highest values of any test.
std::string usage_text(const SubmissionResult& result);
// "WA (wrong answer)".
std::string verdict_text(Verdict verdict, const Style& style);

}  // namespace grader::judge
