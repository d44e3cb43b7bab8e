// Reads the line at fault out of a compiler's message or the explanation of a crash.
#pragma once

#include "model/results.hpp"

namespace grader {

struct SourceLine {
  std::string file{};    // named as the result's is; within it, for a program that is a folder
  std::size_t line = 0;  // 0 if none is known
};

// A fault in a header gives the line of the result's own file that leads to it, if one is named.
SourceLine faulty_line(const SubmissionResult& result);

}  // namespace grader
