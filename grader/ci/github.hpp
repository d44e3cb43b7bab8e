// Writes a repository's results as annotations and a summary for GitHub Actions.
#pragma once

#include "ci/repo_results.hpp"

namespace grader::ci {

// Workflow commands, one on each line, with errors first and no more than GitHub allows in a step.
// The results' text is escaped so that it cannot end a command or begin one.
std::string github_annotations(const RepoResults& results);

// Markdown of at most `room` bytes. Text from the results is escaped.
std::string github_summary(const RepoResults& results, std::size_t room);

}  // namespace grader::ci
