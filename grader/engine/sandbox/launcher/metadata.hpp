// Makes stat and readlink calls on a child's behalf, where Landlock is the only isolation.
//
// Landlock does not guard these calls, so a program could tell YES from NO by the size of an answer
// file. The launcher cannot just read the path and let the call through, since another thread could
// change the path meanwhile. So it makes the call itself, and writes the result into the caller.
#pragma once

#include <linux/seccomp.h>

#include <optional>

#include "engine/sandbox/launcher/landlock.hpp"

namespace grader::engine::launcher {

// The call's result, or minus its errno. Empty if it is not such a call. The caller is a thread of
// `process`. It may learn about folders, and about files that it may read or already has open.
std::optional<long> answer_metadata_call(const seccomp_notif& question, pid_t process,
                                         const Landlock& wall, Privileged privileged);

}  // namespace grader::engine::launcher
