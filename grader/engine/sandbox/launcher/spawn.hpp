// Starts one confined child.
#pragma once

#include <span>

#include "engine/sandbox/launcher/confinement.hpp"

namespace grader::engine::launcher {

struct Spawned {
  pid_t pid = 0;  // also its process group
  // Taken just before exec, so that set-up is not in the program's time.
  Clock::time_point start{};
  Duration setup_cpu{0};
};

// `descriptors` become the child's 0, 1, 2 and so on, and must all lie above those. Throws Failure.
Spawned spawn(const protocol::Start& request, std::span<const int> descriptors,
              const Confinement& confinement, const View& view);

// Zero for a clock that is gone.
Duration read_clock(clockid_t clock);

}  // namespace grader::engine::launcher
