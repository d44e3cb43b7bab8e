// Answers the system calls that the filter refers to the launcher.
#pragma once

#include <list>

#include "engine/sandbox/launcher/child.hpp"

namespace grader::engine::launcher {

// Answers one waiting seccomp notification. A call is allowed only on the basis of its register
// arguments, which the caller cannot change while it waits.
void answer_notification(const Confinement& confinement, std::list<Child>& children);

}  // namespace grader::engine::launcher
