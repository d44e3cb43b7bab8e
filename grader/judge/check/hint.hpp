// Names the likely cause of a wrong answer, and its remedy.
#pragma once

#include <string>

#include "judge/check/failure.hpp"

namespace grader::judge::checking {

// One printable line. Empty unless the evidence is strong: a wrong hint costs more than none.
std::string hint_for(const Failure& failure);

}  // namespace grader::judge::checking
