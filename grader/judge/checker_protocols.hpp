// What a checker's or an interactor's ending means, in each protocol. Pure functions.
#pragma once

#include "judge/decision.hpp"
#include "problem/spec.hpp"

namespace grader::judge {

// These are for a program that exited by itself. `who` is "the checker check.cpp".

// `scale` is what points are out of. Where that is not given, `points X` is out of 1 and `_pc(n)`
// out of 100, with a warning.
Decision testlib_decision(const std::string& who, int exit_code, std::string_view errors,
                          std::optional<double> scale);

// The checker prints an outcome from 0 to 1, and a message on stderr.
Decision cms_decision(const std::string& who, int exit_code, std::string_view output,
                      std::string_view errors);

// The files that a package's validator left in its feedback folder.
struct ValidatorFeedback {
  std::optional<std::string> judge_message{}, team_message{}, score{}, multiplier{};
  std::optional<std::string> next_input{};
};

Decision kattis_decision(const std::string& who, int exit_code, std::string_view errors,
                         const ValidatorFeedback& feedback, problem::ScoreFiles allowed);

// JE. What the program said is for staff alone.
Decision tool_fault(const std::string& who, const std::string& cause, std::string_view said = {});

}  // namespace grader::judge
