// Tells the cause of a failure, with the author's own source line. It never changes a verdict.
#pragma once

#include "judge/trial.hpp"
#include "problem/pipeline.hpp"
#include "problem/problem.hpp"

namespace grader {

// How an explanation begins when the host prevented it.
inline constexpr const char* kNotExamined = "the program could not be examined: ";

// Reruns one case: built with sanitizers where the language has them, and otherwise for its stack
// trace. Returns printable text; empty when there is nothing to add.
std::string explain_case(Pipeline& pipeline, const Problem& problem, const Source& source,
                         const Case& test, Verdict verdict);

// Only the file, the line and its text, which tell nothing of the input. Empty if it names none.
std::string place_in_explanation(const std::string& explanation, const Source& source);

// Explains the first failing test. An accepted program is rerun on every test instead, in search
// of undefined behaviour that passed by luck.
void explain(Pipeline& pipeline, const Problem& problem, const Source& source,
             SubmissionResult& result);

}  // namespace grader
