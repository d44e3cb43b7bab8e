// Input validators that need more than the input: a package may have several, and give them
// arguments and files that vary from test to test.
#pragma once

#include "problem/pipeline.hpp"
#include "problem/problem.hpp"

namespace grader {

// A package's, and `problem.validator`.
std::vector<fs::path> validators_of(const Problem& problem);

// Why the validator, built from `path`, refuses the input of a test with that setup; empty if it
// does not. Unless it `needs_42`, an exit with 0 means valid too.
std::string objection_of(const Program& validator, const fs::path& path, bool needs_42,
                         const Problem& problem, const TestSetup& setup, Sandbox& sandbox,
                         std::string_view input);

// Checks new inputs by a package's validators, where no `problem.validator` stands for them. A new
// input is in no group, so it is valid if it passes them all with the arguments of any one test.
class PackageValidators {
 public:
  PackageValidators() = default;
  // Builds them, so call it between batches. Warns of those that cannot be used, and leaves them
  // out. The problem must outlive it.
  PackageValidators(Pipeline& pipeline, const Problem& problem);

  bool empty() const { return programs_.empty(); }
  // Why the input is invalid; empty if it is not. From any worker.
  std::optional<std::string> rejection(Sandbox& sandbox, std::string_view input) const;

 private:
  std::string objection(Sandbox& sandbox, std::string_view input, const TestSetup& setup) const;

  const Problem* problem_ = nullptr;
  std::vector<const TestSetup*> setups_;
  std::vector<std::pair<fs::path, Program>> programs_;
};

}  // namespace grader
