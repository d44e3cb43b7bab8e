// Passes messages between a program and its partner, an interactor.
//
// Everything goes through here, so that the output can be limited and shown, and neither side gets
// SIGPIPE. A side learns that the other has ended only if the other ended successfully.
#pragma once

#include "engine/sandbox/sandbox.hpp"

namespace grader::engine {

// Starts both and waits for both. Throws StartError and LauncherLost.
Run run_interactive(Launcher& launcher, protocol::Start program, protocol::Start partner,
                    const RunHooks& hooks);

}  // namespace grader::engine
