// An assignment: several problems with their points, a deadline, and exceptions for single
// students.
#pragma once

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
  bool takes_best = false;  // of the attempts, instead of the last
  std::vector<ForStudent<WallTime>> extensions{};
  std::vector<ForStudent<Strings>> chosen{};  // the files that settle an ambiguity
  std::vector<ForStudent<fs::path>> added{};  // work that came in another way
};

// Empty if `name` is no YAML file that lists `problems`. Throws InputError.
std::optional<AssignmentFile> load_assignment(const std::string& name);

}  // namespace grader::course
