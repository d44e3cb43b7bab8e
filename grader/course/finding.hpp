// What was learnt about a program beyond its verdicts. It can be stored by encode_record.
#pragma once

#include "course/class_results.hpp"
#include "course/codec.hpp"

namespace grader::course {

struct ProgramFinding {
  std::optional<FailingInput> input{};
  std::string answer{};  // to a generated input, where that is to become a test
  std::string text{};    // a compiler's message, or an explanation
  std::vector<Strings> lists{};
};

}  // namespace grader::course
