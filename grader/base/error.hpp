// The ways a command can fail. An error's type says whose fault it is, and none becomes a mark:
// what a submission does wrong is a verdict, never an exception.
#pragma once

#include <cerrno>
#include <stdexcept>
#include <string>
#include <system_error>

namespace grader {

// It reads "cause; remedy", where the cause starts with the file and line if there is one.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& cause, const std::string& remedy = "")
      : std::runtime_error(remedy.empty() ? cause : cause + "; " + remedy),
        cause_size_(cause.size()) {}

  std::string cause() const { return {what(), cause_size_}; }
  std::string remedy() const { return what()[cause_size_] == '\0' ? "" : what() + cause_size_ + 2; }

 private:
  std::size_t cause_size_;
};

// Wrong usage, configuration or input, which the user can fix.
struct InputError : Error {
  using Error::Error;
};

// The problem or the host is at fault, so there is no verdict but JE.
struct JudgeError : Error {
  using Error::Error;
};

// The host is at fault and not the problem: its disk is full, say, or it lacks a compiler.
struct HostError : JudgeError {
  using JudgeError::JudgeError;
};

inline std::string errno_text(int code = errno) { return std::generic_category().message(code); }

// What to do about an errno that means that the host ran out of something. Empty for any other.
inline std::string remedy_for(int code) {
  if (code == ENOSPC || code == EDQUOT)
    return "free some space, or move the cache (--cache-dir) and TMPDIR";
  if (code == EAGAIN) return "raise the limit on processes (ulimit -u), or try fewer --jobs";
  if (code == EMFILE) return "raise the limit on open files (ulimit -n), or try fewer --jobs";
  return {};
}

// Throws a HostError for the system call that just failed.
[[noreturn]] inline void throw_errno(const std::string& action) {
  const int code = errno;
  throw HostError("cannot " + action + ": " + errno_text(code), remedy_for(code));
}

}  // namespace grader
