// Writes the results of `judge`, `run` and `problems` as text for a person.
#pragma once

#include "base/style.hpp"
#include "engine/host_check.hpp"
#include "judge/results.hpp"

namespace grader::judge {

// "castle: 116 tests, 2 s, 128 MiB, check exact", and any defaults that were assumed.
std::string heading_text(const problem::ProblemSummary& problem, const Style& style);
std::string problems_text(const std::vector<problem::ProblemSummary>& problems, const Style& style);

// The heading, with a default only if a verdict rests on it.
std::string judged_heading(problem::ProblemSummary problem,
                           const std::vector<SubmissionResult>& results, const Style& style);
// With `all_tests`, every failing test is listed.
std::string submission_text(const SubmissionResult& result, bool all_tests, const Style& style);

std::string doctor_text(const std::vector<engine::HostCheck>& checks, const Style& style);

// What follows the program's own output.
std::string run_text(const SingleRunResult& result, const Style& style);

}  // namespace grader::judge
