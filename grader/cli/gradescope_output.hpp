// Hands one student's marks to Gradescope. Without --gradescope it does nothing.
#pragma once

#include "cli/output_guard.hpp"
#include "course/class_results.hpp"

namespace grader::cli {

Parameters with_gradescope_parameters(Parameters own);

class GradescopeOutput {
 public:
  // Make it first: it leaves a valid file at once, which stands however grading then fails.
  explicit GradescopeOutput(Session& session);

  bool is_wanted() const { return guard_.has_value(); }
  // Replaces that file in one step.
  void deliver(const course::ClassResults& results);

 private:
  std::optional<OutputGuard> guard_;
  double full_score_ = 100;
  bool shows_hidden_;
};

}  // namespace grader::cli
