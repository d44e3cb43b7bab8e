// A repository's results as GitHub Actions shows them.
#pragma once

#include "model/repo_results.hpp"

namespace grader {

// Workflow commands, one a line, errors first, and no more than a step may make. Nothing in the
// results can end one or begin another, so they are written as they are.
std::string github_annotations(const RepoResults& results);

// Markdown of at most `room` bytes, in which the results' text stays text.
std::string github_summary(const RepoResults& results, std::size_t room);

}  // namespace grader
