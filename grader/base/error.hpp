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

// "; free some space…" for an errno that means that the host ran out of something.
inline std::string remedy_for(int code) {
  if (code == ENOSPC || code == EDQUOT)
    return "; free some space, or move the cache (--cache-dir) and TMPDIR";
  if (code == EAGAIN) return "; raise the limit on processes (ulimit -u), or try fewer --jobs";
  if (code == EMFILE) return "; raise the limit on open files (ulimit -n), or try fewer --jobs";
  return {};
}

// Throws a JudgeError for the system call that just failed.
[[noreturn]] inline void throw_errno(const std::string& action) {
  const int code = errno;
  throw JudgeError("cannot " + action + ": " + errno_text(code) + remedy_for(code));
}

}  // namespace grader
