// Turns a student's view of their marks into the fields of the feedback's templates.
#pragma once

#include "model/student_view.hpp"
#include "pages/template.hpp"

namespace grader {

Fields feedback_fields(const StudentView& view);

}  // namespace grader
