// Hands a repository's results to a person and to a CI service.
#pragma once

#include "ci/repo_results.hpp"
#include "cli/session.hpp"

namespace grader::cli {

// Prints the summary or the JSON, writes --junit and, on GitHub Actions, the annotations and the
// step summary. Throws InputError if --junit cannot be written.
ExitCode deliver_ci(Session& session, const ci::RepoResults& results);

}  // namespace grader::cli
