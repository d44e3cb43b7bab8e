// Tells the cause of a failure, with the author's own source line. It never changes a verdict.
#pragma once

#include "engine/job.hpp"
#include "judge/prepared_problem.hpp"
#include "judge/test_run.hpp"
#include "problem/spec.hpp"

namespace grader::judge {

// Reruns one case: built with sanitizers where the language has them, and otherwise for its stack
// trace. Returns printable text; empty when there is nothing to add.
std::string explain_case(engine::Job& job, const problem::ProblemSpec& problem,
                         const engine::Source& source, const Case& test, Verdict verdict);
// The same, but what prevents it is thrown as a JudgeError, and not returned as `not_examined`.
std::string examine_case(engine::Job& job, const problem::ProblemSpec& problem,
                         const engine::Source& source, const Case& test, Verdict verdict);
std::string not_examined(const JudgeError& error);

// Only the file, the line and its text, which tell nothing of the input. Empty if it names none.
std::string place_in_explanation(const std::string& explanation, const engine::Source& source);

// Explains the first failing test. An accepted program is rerun on every test instead, in search
// of undefined behaviour that passed by luck.
void explain(engine::Job& job, const PreparedProblem& problem, const engine::Source& source,
             SubmissionResult& result);

}  // namespace grader::judge
