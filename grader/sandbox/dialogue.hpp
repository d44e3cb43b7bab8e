// Carries what a program and its partner, an interactor, say to each other.
//
// Everything passes through here, so that the output can be limited and shown, neither side ever
// gets SIGPIPE, and neither learns of the other's end unless that end was a good one.
#pragma once

#include "sandbox/sandbox.hpp"

namespace grader {

// Starts both and waits for both. Throws StartError and LauncherLost.
Run hold_dialogue(Launcher& launcher, protocol::Start program, protocol::Start partner,
                  const RunHooks& hooks);

}  // namespace grader
