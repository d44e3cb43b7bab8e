// Whether an input is valid, by the problem's validators.
#pragma once

#include "engine/job.hpp"
#include "problem/spec.hpp"

namespace grader::problem {

// testlib's validators exit with 0 for a valid input, and ICPC's with 42.
constexpr bool means_valid(int exit_code) { return exit_code == 0 || exit_code == 42; }

// Several workers may use it at once. The problem must outlive it.
class InputValidator {
 public:
  // Builds the problem's validators. Throws if its plain validator cannot be built. Of several, one
  // that cannot is left out with a warning.
  InputValidator(engine::Job& job, const ProblemSpec& problem);
  // With some of them, built already. If `is_strict`, only the exit status that the problem's
  // format asks for means valid.
  InputValidator(const ProblemSpec& problem, std::vector<engine::Program> programs,
                 bool is_strict = false);

  bool empty() const { return programs_.empty(); }

  // Why the input of a test with that setup is invalid, in printable text; empty if it is valid.
  // Throws JudgeError if a validator crashes or passes a limit.
  std::optional<std::string> rejection(engine::Sandbox& sandbox, std::string_view input,
                                       const TestSetup& setup) const;
  // The same for a new input. It is in no group, so it may pass with the arguments of any test.
  std::optional<std::string> rejection(engine::Sandbox& sandbox, std::string_view input) const;

 private:
  const ProblemSpec& problem_;
  std::vector<engine::Program> programs_;
  std::vector<const TestSetup*> setups_;
  bool needs_42_;
};

// How to give a validator to a problem of this format.
std::string how_to_add_validator(const ProblemSpec& problem);

}  // namespace grader::problem
