// Writes a repository's results as one JSON document.
#pragma once

#include "ci/repo_results.hpp"

namespace grader::ci {

std::string repo_json(const RepoResults& results);

}  // namespace grader::ci
