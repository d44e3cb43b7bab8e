// The check `inputs`: every validator passes every input, and they do not pass just anything.
#pragma once

#include "audit/inspection.hpp"

namespace grader {

class Validators {
 public:
  explicit Validators(Inspection& inspection);  // builds them

  bool empty() const { return paths_.empty(); }
  // Which of them refuses the input, and why; empty if none does. From any worker.
  std::string objection(Sandbox& sandbox, std::string_view input, const TestSetup& setup) const;

 private:
  const Inspection& inspection_;
  std::vector<fs::path> paths_;  // of those that compiled
};

// The tests must have their inputs.
void check_inputs(Inspection& inspection, const Validators& validators);

}  // namespace grader
