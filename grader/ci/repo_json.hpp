// Writes a repository's results as one JSON document.
#pragma once

#include "ci/repo_results.hpp"

namespace grader {

std::string repo_json(const RepoResults& results);

}  // namespace grader
