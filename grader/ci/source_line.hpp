// Reads the line at fault out of a compiler's message or the explanation of a crash.
#pragma once

#include "judge/results.hpp"

namespace grader::ci {

struct SourceLine {
  std::string file{};    // named like the result's file, or a file in it if that is a folder
  std::size_t line = 0;  // 0 if none is known
};

// For an error in a header, gives the solution's line that leads to it, if the message has one.
SourceLine faulty_line(const judge::SubmissionResult& result);

}  // namespace grader::ci
