// Defines the results of `grader doctor`, which examines the host.
#pragma once

#include <string>

namespace grader::engine {

struct HostCheck {
  enum class Status { Ok, Warning, Failure };  // only a failure keeps the grader from working

  std::string area, name;  // "wall", "landlock"
  Status status = Status::Ok;
  std::string detail{}, remedy{};
};

}  // namespace grader::engine
