// One student's marks as Gradescope's results.json. All its text is declared plain, since the
// default format renders HTML.
#pragma once

#include "model/class_results.hpp"

namespace grader {

// The problems share `full_score` evenly. Only `feedback` can tell of single tests: the list has
// the problems and their groups.
std::string gradescope_json(const std::vector<GradedProblem>& problems, const StudentMarks& student,
                            std::string_view feedback, double full_score);

// What stands if grading never finishes. It gives no cause, which might quote a hidden test.
std::string unfinished_gradescope_json();

}  // namespace grader
