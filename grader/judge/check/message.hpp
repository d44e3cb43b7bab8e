// Says where and how an output differs from the answer.
#pragma once

#include <string>

#include "judge/check/failure.hpp"

namespace grader::judge::checking {

// One short printable line, whatever the bytes.
std::string message_for(const Failure& failure);

}  // namespace grader::judge::checking
