// Defines the results of checking a repository, as plain data. Paths are relative to the folder
// that was checked, and may hold any bytes; messages are printable.
#pragma once

#include "base/shard.hpp"
#include "judge/results.hpp"
#include "submission/skipped_file.hpp"

namespace grader::ci {

struct CheckedSolution {
  enum class Outcome {
    Passed,  // accepted, or got the verdict that the configuration expects
    Failed,
    Warned,  // the change did not touch it, but adds a test that it fails
    JudgeError,
  };

  Outcome outcome = Outcome::Passed;
  judge::SubmissionResult result{};
  std::optional<Verdict> expected{};  // where the configuration asks for one
  std::string note{};                 // what the verdict alone does not tell
  std::string stress_input{};         // where stress testing, not a test, found the failure
};

// A remark that is not a verdict, such as "not checked" or "this changes the tests".
struct RepoNotice {
  enum class Level { Notice, Warning, Error };  // an error fails the check

  Level level = Level::Warning;
  std::string file{};  // empty if it concerns no one file
  std::string title{}, message{};
};

struct RepoResults {
  std::string prefix{};  // from the repository's root to the folder: empty, or ending in `/`
  std::string since{};   // the revision as given
  Shard shard{};
  std::vector<problem::ProblemSummary> problems{};
  std::vector<CheckedSolution> solutions{};
  std::vector<submission::SkippedFile> skipped{};
  std::vector<RepoNotice> notices{};
  Duration elapsed{0};
};

}  // namespace grader::ci
