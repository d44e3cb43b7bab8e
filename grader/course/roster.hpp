// Lists the students and their files, as found in a course system's archive. Text is UTF-8 in
// composed form. It may hold anything, so code that shows it must escape it.
#pragma once

#include <functional>
#include <string>

#include "base/text.hpp"
#include "submission/skipped_file.hpp"

namespace grader::course {

// Shards store these by number, so a new one goes last.
enum class CourseSystem {
  None,
  Moodle,
  Canvas,
  Blackboard,
  Classroom,
  Brightspace,
  Gradescope,
  Autolab
};

struct Student {
  // Unique in the class, and the same in a later export: the id, or Gradescope's address.
  std::string key{};
  std::string name{};  // two students may share one
  // Moodle's participant number, the user id of Canvas or Brightspace, Blackboard's username,
  // Gradescope's student id, Autolab's address; otherwise empty.
  std::string id{};
  Strings entries{};  // their top-level entries, named as in the archive
};

// Of anything that has a `student`, or points to one that has.
template <typename Holder>
std::vector<Student> students_of(const std::vector<Holder>& holders) {
  std::vector<Student> students;
  students.reserve(holders.size());
  for (const auto& holder : holders)
    students.push_back(std::invoke(&std::remove_pointer_t<Holder>::student, holder));
  return students;
}

}  // namespace grader::course
