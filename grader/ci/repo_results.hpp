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

// A source that has no tests, or only inputs without answers.
struct CompiledSource {
  CheckedSolution::Outcome outcome = CheckedSolution::Outcome::Passed;
  std::string file{}, language{};
  std::string reason{};   // why it was not judged
  std::string message{};  // the compiler's, if it does not compile
};

// Ends the reason for skipping a source whose problem is known by name only.
inline constexpr const char* kHasNoTests = " has no tests";

// A remark that is not a verdict, such as "not checked" or "this changes the tests".
struct RepoNotice {
  enum class Level { Notice, Warning, Error };  // an error fails the check

  Level level = Level::Warning;
  std::string file{};  // empty if it concerns no one file
  std::string title{}, message{};

  // NOLINTNEXTLINE(modernize-use-nullptr): it takes the 0 in a comparison for a pointer
  auto operator<=>(const RepoNotice&) const = default;
};

struct RepoResults {
  std::string prefix{};  // from the repository's root to the folder: empty, or ending in `/`
  std::string since{};   // the revision as given
  Shard shard{};
  std::vector<problem::ProblemSummary> problems{};
  std::vector<CheckedSolution> solutions{};
  std::vector<CompiledSource> compiled{};
  std::vector<submission::SkippedFile> skipped{};  // all that were not judged, compiled or not
  std::vector<RepoNotice> notices{};
  Duration elapsed{0};
};

}  // namespace grader::ci
