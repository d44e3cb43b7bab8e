// Compiles the sources that have no tests, so that a change cannot break them unseen.
#pragma once

#include "ci/check.hpp"
#include "ci/scan.hpp"

namespace grader::ci {

struct Untested {
  const Solution* solution;
  std::string reason;
};

// Adds to `results`, with paths from the root. A source that does not compile is an error if the
// change adds it or breaks it, and otherwise a warning.
void compile_untested(const std::vector<Untested>& sources, engine::Job& job,
                      const Revisions& revisions, const CheckOptions& options,
                      RepoResults& results);

}  // namespace grader::ci
