// What `stress` and `watch` share.
#pragma once

#include "cli/session.hpp"
#include "stress/stress.hpp"

namespace grader::cli {

// `own`, then the flags of a search and of its programs.
Parameters with_search_parameters(Parameters own);
stress::StressOptions search_options_in(const Arguments& arguments);

// Without -g and -f, a comment `// input: SPEC` in the source stands for -f. One that is no format
// is an InputError only if the search has nothing else to go by.
void use_input_comment(const Arguments& arguments, const engine::Source& source,
                       const problem::ProblemSpec& problem, stress::StressOptions& options);

struct Stressed {
  stress::StressResult result;
  ExitCode code = kSuccess;
};
// Searches, and then does what --explain and --save ask for. A test is saved as one of `saves_to`.
Stressed run_search(Session& session, const problem::ProblemSpec& problem,
                    const problem::ProblemSpec& saves_to, const engine::Source& source,
                    const stress::StressOptions& options);

}  // namespace grader::cli
