// Who handed in what, as a course system's archive tells it. Text is UTF-8 in composed form, and
// may hold anything: whoever shows it escapes it.
#pragma once

#include <string>

#include "base/text.hpp"

namespace grader {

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
  Strings entries{};  // their entries of the archive itself, under its own names
};

struct SkippedFile {
  std::string file{}, reason{};
  std::string student{};  // the key; empty if it is nobody's
};

}  // namespace grader
