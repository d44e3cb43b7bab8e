// The launcher's access to the kernel.
#pragma once

#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <string>

#include "base/folder_names.hpp"

namespace grader::launcher {

struct Failure {
  std::string step;  // completes "cannot …"
  int code;
};

inline long check(long result, const char* step, const std::string& subject = {}) {
  if (result >= 0) return result;
  const int code = errno;
  throw Failure{step + subject, code};
}

// The launcher is under the filter that its children inherit, since loading one costs half as much
// as a run. Its own calls pass because they carry a random password in an unused argument, which
// a child loses with its memory and registers at exec.
struct Privileged {
  std::uint64_t password = 0;

  template <typename... Arguments>
  long operator()(long call, Arguments... arguments) const {
    static_assert(sizeof...(arguments) <= 5);
    const long words[6] = {word(arguments)...};
    return ::syscall(call, words[0], words[1], words[2], words[3], words[4], password);
  }

 private:
  static long word(long number) { return number; }
  static long word(const void* address) { return reinterpret_cast<long>(address); }
};

// The first 4 KiB of a file under /proc; empty if it is gone.
std::string read_small_file(const std::string& path);

}  // namespace grader::launcher
