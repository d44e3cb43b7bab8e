// Runs the launcher's event loop.
#pragma once

#include "engine/sandbox/launcher/confinement.hpp"

namespace grader::engine::launcher {

// Serves requests until the channel closes, then kills every child.
void serve(const protocol::Channel& channel, Confinement& confinement, const Fd& child_signals);

}  // namespace grader::engine::launcher
