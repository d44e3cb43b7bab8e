// A legacy package's own grader, which gives a group of tests its verdict and its points.
#pragma once

#include <functional>

#include "engine/job.hpp"
#include "problem/spec.hpp"

namespace grader::judge {

struct Grade {
  Verdict verdict = Verdict::Accepted;
  double points = 0;
  std::string message{};

  bool accepted() const { return verdict == Verdict::Accepted; }
};

// From the grades of a group's parts to its own. A grader that fails gives JE.
using GroupGrader = std::function<Grade(const Strings& arguments, const std::vector<Grade>& parts)>;

// Empty if the problem has none. It is for the job's own thread. Throws JudgeError if the grader
// does not compile.
GroupGrader custom_grader(engine::Job& job, const problem::ProblemSpec& problem);

}  // namespace grader::judge
