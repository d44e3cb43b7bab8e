// What a running child is using, read from /proc and from its scratch folder.
#pragma once

#include <vector>

#include "base/units.hpp"
#include "sandbox/launcher/system.hpp"

namespace grader::launcher {

struct Usage {
  Duration cpu{0};
  Bytes memory{};  // resident or swapped out, with its page tables
  std::size_t threads = 0;
  bool runnable = false;  // whether a thread is on a processor or waiting for one
};

std::vector<pid_t> members_of(pid_t group, Privileged privileged);
Usage usage_of(const std::vector<pid_t>& processes);

// Whether the folder, with the deleted files that `processes` still hold, is over `limit` or has
// too many files or levels.
bool scratch_overflows(const std::string& folder, const std::vector<pid_t>& processes, Bytes limit);

}  // namespace grader::launcher
