// Recognises a course system's export, under any wrapping folders.
#pragma once

#include "course/import/claim.hpp"
#include "problem/naming.hpp"

namespace grader::course {

struct CourseLayout {
  CourseSystem system = CourseSystem::None;
  std::vector<Claim> claims{};
  Items others{};  // those that the system did not name
};

CourseLayout find_course_layout(const Items& items, const problem::ProblemNames& problems);

}  // namespace grader::course
