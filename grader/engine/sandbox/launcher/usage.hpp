// Measures what a running child is using, from /proc and from its scratch folder.
#pragma once

#include <vector>

#include "base/units.hpp"
#include "engine/sandbox/launcher/system.hpp"

namespace grader::engine::launcher {

struct Usage {
  Duration cpu{0};
  Bytes memory{};  // resident or swapped out, with its page tables
  std::size_t threads = 0;
  bool runnable = false;  // whether a thread is on a processor or waiting for one
  // One live thread of each process. The process id is not enough, because /proc shows no memory or
  // files under it once the first thread has exited.
  std::vector<pid_t> live_threads{};
  std::vector<std::pair<pid_t, Duration>> own_cpu{};  // of each process, without its children
};

std::vector<pid_t> members_of(pid_t group, Privileged privileged);
Usage usage_of(const std::vector<pid_t>& processes);

// What a blocked process is waiting for. Of its threads, the one latest in this list decides.
enum class Wait { Sleep, Poll, Stream };
// If the kernel does not say, we assume Wait::Stream.
Wait wait_of(pid_t pid);

bool is_empty_folder(const std::string& folder);
// Whether the folder, with the deleted files that `threads` still hold, is over `limit` or has
// too many files or levels.
bool scratch_overflows(const std::string& folder, const std::vector<pid_t>& threads, Bytes limit,
                       Privileged privileged);

}  // namespace grader::engine::launcher
