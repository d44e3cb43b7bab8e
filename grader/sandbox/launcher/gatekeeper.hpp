// Answers the system calls that the filter refers to the launcher.
#pragma once

#include <list>

#include "sandbox/launcher/child.hpp"

namespace grader::launcher {

// Takes one waiting question. A call is let through only on its register arguments, which the
// caller cannot change while it waits.
void answer_question(const Confinement& confinement, std::list<Child>& children);

}  // namespace grader::launcher
