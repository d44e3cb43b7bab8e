// Turns a student's view of their marks into the fields of the feedback's templates.
#pragma once

#include "course/pages/template.hpp"
#include "course/student_view.hpp"

namespace grader::course {

Fields feedback_fields(const StudentView& view);

}  // namespace grader::course
