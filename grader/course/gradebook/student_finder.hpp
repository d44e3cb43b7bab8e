// Finds the student whom a teacher names, by name or by id.
#pragma once

#include "course/class_results.hpp"
#include "course/gradebook/key_index.hpp"

namespace grader::course {

class StudentFinder {
 public:
  explicit StudentFinder(std::vector<Student> students);
  explicit StudentFinder(const ClassResults& results);

  // Either may be empty. Throws an InputError that starts with `place` unless exactly one fits.
  std::size_t find(const std::string& name, const std::string& id, const std::string& place) const;
  Positions called(const std::string& text) const;

 private:
  Positions known_as(const std::string& text, const std::string& place) const;
  std::string label(std::size_t i) const;

  std::vector<Student> students_;
  KeyIndex exact_, by_id_, by_form_;
};

}  // namespace grader::course
