// The ways a command can fail. Messages name the file, the line, the cause and the remedy.
#pragma once

#include <cerrno>
#include <stdexcept>
#include <string>
#include <system_error>

namespace grader {

// Wrong usage, configuration or input: the user can mend it.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The grader, the host or the problem is at fault: nobody is marked down for it.
struct JudgeError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

inline std::string errno_text(int code = errno) { return std::generic_category().message(code); }

// Throws a JudgeError for the system call that just failed.
[[noreturn]] inline void throw_errno(const std::string& action) {
  const int code = errno;
  const bool full = code == ENOSPC || code == EDQUOT;
  throw JudgeError("cannot " + action + ": " + errno_text(code) +
                   (full ? "; free some space, or move the cache (--cache-dir) and TMPDIR" : ""));
}

}  // namespace grader
