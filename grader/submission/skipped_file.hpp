// A file that was not judged, and why.
#pragma once

#include <string>

namespace grader::submission {

struct SkippedFile {
  std::string file{}, reason{};
  std::string student{};  // the key; empty if it is nobody's
};

}  // namespace grader::submission
