// Notices when students fail only on the form of their output, as with a prompt.
#pragma once

#include "course/class_results.hpp"
#include "problem/spec.hpp"

namespace grader::course {

struct LenientCheck {
  std::string options;  // that choose it
  problem::CheckRule rule;
};

// The strictest first. None where a program or an expression judges.
std::vector<LenientCheck> lenient_checks(const problem::ProblemSpec& problem);

// Adds a warning for each problem on which one of them would accept several more students.
void warn_of_form(ClassResults& results);

}  // namespace grader::course
