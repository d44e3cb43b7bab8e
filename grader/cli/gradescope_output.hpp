// Hands one student's marks to Gradescope. Without --gradescope it does nothing.
#pragma once

#include "cli/session.hpp"
#include "model/class_results.hpp"

namespace grader::cli {

Parameters with_gradescope_parameters(Parameters own);

class GradescopeOutput {
 public:
  // Make it first: it leaves a valid file at once, which stands however grading then fails.
  explicit GradescopeOutput(Session& session);

  bool is_wanted() const { return !file_.empty(); }
  // Replaces that file in one step.
  void deliver(const ClassResults& results) const;

 private:
  fs::path file_;
  double full_score_ = 100;
  bool shows_hidden_;
};

}  // namespace grader::cli
