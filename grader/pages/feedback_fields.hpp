// The one place that decides what a student may see. The page and the text show only this.
#pragma once

#include "model/class_results.hpp"
#include "pages/template.hpp"

namespace grader {

struct FeedbackRules {
  bool reveal_hidden = false, all_or_nothing = false;
};

// It is not given the class, so it cannot tell of anyone else. `skipped` are this student's.
Fields feedback_fields(const std::vector<GradedProblem>& problems, const StudentMarks& student,
                       const std::vector<SkippedFile>& skipped, FeedbackRules rules);

}  // namespace grader
