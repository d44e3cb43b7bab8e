// Finds a repository's solutions, and chooses those to judge. Runs nothing.
#pragma once

#include "ci/placement.hpp"
#include "engine/language/source.hpp"
#include "submission/load.hpp"

namespace grader::ci {

inline constexpr std::size_t kSolutionsAtOnce = 64;  // bounds the sources in memory

// Paths are from the root.
struct Solution {
  std::string path{};
  const engine::Language* language = nullptr;
  Placement placement{};
  submission::FileList files{};
  std::string fault{};     // why it cannot be read
  bool is_touched = true;  // by the change, itself or a file that it needs
};

struct RepoScan {
  std::vector<Solution> solutions{};  // by problem, then by path
  std::vector<Solution> untested{};   // programs that can only be compiled
  std::vector<submission::SkippedFile> skipped{};
  // Those of the skipped that somebody should hear of.
  std::vector<submission::SkippedFile> unchecked{};
};

RepoScan scan(const Revisions& revisions, const engine::Languages& languages);

// From the solution's own files alone. `variant` names a language for the sources that it can take.
// Throws InputError.
engine::Source load_solution(const Solution& solution, const engine::Languages& languages,
                             const std::optional<std::string>& variant,
                             submission::SourceOptions options);

}  // namespace grader::ci
