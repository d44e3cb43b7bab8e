// Writes one student's marks as Gradescope's results.json. All its text is declared plain, since
// the default format renders HTML.
#pragma once

#include "course/student_view.hpp"

namespace grader::course {

// The problems share `full_score` evenly. The list of tests has only the problems and their groups;
// single tests appear only in `feedback`.
std::string gradescope_json(const StudentView& student, std::string_view feedback,
                            double full_score);

// The result that remains if grading never finishes. It omits the cause, which might quote a test.
std::string unfinished_gradescope_json();

}  // namespace grader::course
