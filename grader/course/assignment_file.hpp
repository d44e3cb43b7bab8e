// An assignment: several problems with their points, a deadline, and exceptions for single
// students.
#pragma once

#include <map>
#include "base/yaml.hpp"
#include "course/deadline.hpp"
#include "course/marking_scheme.hpp"

namespace grader::course {

struct AssignmentFile {
  template <typename Value>
  struct ForStudent {
    Yaml node;  // its key names the student
    Value value;
  };

  Strings problems{};  // names or paths, as the command line would give them
  MarkingScheme scheme{};
  std::optional<Deadline> deadline{};
  std::string timezone{};  // empty for the host's
  std::optional<WallTime> opens{};
  // For each student and problem, on a server. An example shows the reference's answer.
  std::size_t max_attempts = 50, max_examples = 10;
  bool takes_best = false;  // of the attempts, instead of the last
  std::vector<ForStudent<WallTime>> extensions{};
  std::vector<ForStudent<Strings>> chosen{};  // the files that settle an ambiguity
  std::vector<ForStudent<fs::path>> added{};  // work that came in another way

  // By the student's place among `students`. Throws InputError if one is not among them.
  std::map<std::size_t, WallTime> extensions_of(const std::vector<Student>& students) const;
  // Throws InputError if it has keys that are only for a course system's archive.
  void require_fit_for_server() const;
};

// Empty unless `name` is a YAML file that is not a problem's. Throws InputError.
std::optional<AssignmentFile> load_assignment(const std::string& name);

}  // namespace grader::course
