// What was learnt about a program beyond its verdicts, and its stored form: CBOR, since inputs and
// outputs need not be UTF-8.
#pragma once

#include "model/class_results.hpp"

namespace grader {

struct ProgramFinding {
  std::optional<FailingInput> input{};
  std::string answer{};  // to a generated input, where that is to become a test
  std::string text{};    // a compiler's message, or an explanation
};

std::string encode_finding(const ProgramFinding& finding);
// Empty if the bytes are damaged.
std::optional<ProgramFinding> decode_finding(std::string_view bytes);

}  // namespace grader
