// Points for how a program is written. They change its score, and never a verdict.
#pragma once

#include "judge/prepared_problem.hpp"

namespace grader::judge {

// What breaks each of the problem's rules, in their order. Each fault is one printable line that
// names a line of the student's.
using QualityFaults = std::vector<Strings>;

// Whether the problem has such points, and the program compiled.
bool has_quality(const problem::ProblemSpec& problem, const SubmissionResult& result);

// Throws JudgeError if a check cannot be made.
QualityFaults find_quality_faults(engine::Job& job, const PreparedProblem& problem,
                                  const engine::Source& source, const SubmissionResult& result);

// Adds a group for each rule, and leaves the tests the rest of the 100 points.
void score_quality(const problem::ProblemSpec& problem, const QualityFaults& faults,
                   SubmissionResult& result);

// Changes with the rules.
std::string quality_key(const problem::ProblemSpec& problem);

}  // namespace grader::judge
