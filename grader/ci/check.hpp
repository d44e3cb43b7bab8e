// Checks a repository of solutions: all of it, or only what a change touches.
#pragma once

#include "ci/repo_results.hpp"
#include "engine/job.hpp"
#include "problem/spec.hpp"

namespace grader::ci {

struct CheckOptions {
  fs::path folder = ".";
  std::optional<std::string> since{};
  Shard shard{};
  std::optional<Duration> stress{};  // for each accepted solution
  bool fail_on_unchecked = false;
  bool trust_config = false;  // the repository's languages, and version managers' files in it
  bool explain = false;       // every result, not only crashes
  std::optional<fs::path> workspace{};
  std::vector<fs::path> collections{};
  std::optional<std::string> language{};  // a variant, for the sources that it can take
  problem::Overrides overrides{};
  engine::EngineOptions engine{};  // its include path and secrets are not used
  engine::JobOptions job{};
};

// Throws InputError, also when a whole tree holds nothing to check.
RepoResults check_repository(CheckOptions options);

}  // namespace grader::ci
