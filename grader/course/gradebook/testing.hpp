// A fictional class for this library's tests.
#pragma once

#include "base/testing.hpp"
#include "course/class_results.hpp"

namespace grader::course {

inline Mark scored(double score, Verdict verdict = Verdict::WrongAnswer) {
  return {.state = Mark::State::Judged,
          .result = {.file = "a.c", .verdict = verdict, .score = score}};
}

inline StudentMarks pupil(const std::string& name, const std::string& id, std::vector<Mark> marks) {
  return {{id.empty() ? name : id, name, id}, std::move(marks)};
}

// On the problem "castle", and on "maze" too if the students have two marks.
inline ClassResults class_of(CourseSystem system, std::vector<StudentMarks> students) {
  ClassResults results{.system = system, .students = std::move(students)};
  results.problems = {{{.name = "castle", .aliases = {"fort"}}}, {{.name = "maze"}}};
  results.problems.resize(results.students.at(0).marks.size());
  return results;
}

}  // namespace grader::course
