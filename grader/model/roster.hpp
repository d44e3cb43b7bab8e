// Who handed in what, as a course system's archive tells it. Text is UTF-8 in composed form, and
// may hold anything: whoever shows it escapes it.
#pragma once

#include <string>

#include "base/text.hpp"

namespace grader {

enum class CourseSystem { None, Moodle, Canvas, Blackboard, Classroom };

struct Student {
  // Unique in the class, and the same in a later export: the id where there is one.
  std::string key{};
  std::string name{};  // two students may share one
  // Moodle's participant number, Canvas's user id, Blackboard's username; otherwise empty.
  std::string id{};
  Strings entries{};  // their entries of the archive itself, under its own names
};

struct SkippedFile {
  std::string file{}, reason{};
  std::string student{};  // the key; empty if it is nobody's
};

}  // namespace grader
