// Makes stat and readlink calls on a child's behalf, where Landlock is the only wall.
//
// Landlock does not guard these calls, so a program could tell YES from NO by the size of an answer
// file. The launcher cannot just read the path and let the call through, since another thread could
// change the path meanwhile. So it makes the call itself, and writes the result into the caller.
#pragma once

#include <linux/seccomp.h>

#include <optional>

#include "sandbox/launcher/landlock.hpp"

namespace grader::launcher {

// What the call returns, or minus its errno. Empty if it is no such call. The caller, a thread of
// the process `process`, is told of folders and of what it may read or already has open.
std::optional<long> answer_metadata_call(const seccomp_notif& question, pid_t process,
                                         const Landlock& wall, Privileged privileged);

}  // namespace grader::launcher
