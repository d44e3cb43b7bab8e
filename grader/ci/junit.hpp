// Writes a repository's results as JUnit XML.
#pragma once

#include "ci/repo_results.hpp"

namespace grader::ci {

// Well formed whatever bytes the results hold. There is a case for each solution, skipped file,
// warning and error; no two share a name, and there is always one. It has a failure or an error
// exactly when the check fails.
std::string junit_xml(const RepoResults& results);

}  // namespace grader::ci
