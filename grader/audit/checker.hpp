// The check `checker`: the checker, interactor or rule rejects empty and garbage output, and
// accepts the answer.
#pragma once

#include "audit/auditor.hpp"
#include "judge/test_runner.hpp"

namespace grader::audit {

// `solved` says of each test whether a correct solution passed it.
void check_checker(Auditor& auditor, const judge::TestRunner& runner,
                   const std::vector<bool>& solved);

// The checker, the interactor, or else the problem.
const fs::path& judging_file(const problem::ProblemSpec& problem);

}  // namespace grader::audit
