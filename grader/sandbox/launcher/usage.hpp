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
  // One for each process. Its own id will not do: once its first thread has exited, /proc shows
  // neither memory nor files under that.
  std::vector<pid_t> live_threads{};
};

std::vector<pid_t> members_of(pid_t group, Privileged privileged);
Usage usage_of(const std::vector<pid_t>& processes);

// What a process that is not runnable is blocked in, by its most telling thread.
enum class Wait { Sleep, Poll, Stream };
// Where the kernel does not tell, it is taken to be a stream.
Wait wait_of(pid_t pid);

bool is_empty_folder(const std::string& folder);
// Whether the folder, with the deleted files that `threads` still hold, is over `limit` or has
// too many files or levels.
bool scratch_overflows(const std::string& folder, const std::vector<pid_t>& threads, Bytes limit,
                       Privileged privileged);

}  // namespace grader::launcher
