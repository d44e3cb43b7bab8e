// Turns a student's view of their marks into the fields of the feedback's templates.
#pragma once

#include "course/pages/template.hpp"
#include "course/student_view.hpp"

namespace grader::course {

Fields feedback_fields(const StudentView& view);
// For the part "mark".
Fields mark_fields(const MarkView& mark);

std::string shown_score(double score);
Fields text_item(const std::string& text);
Fields verdict_fields(Verdict verdict);
Fields excerpt_fields(const std::string& heading, const Excerpt& excerpt);

}  // namespace grader::course
