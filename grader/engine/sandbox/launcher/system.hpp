// Wraps the system calls that the launcher itself makes.
#pragma once

#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <string>

#include <fcntl.h>
#include <sys/stat.h>
#include <span>
#include <string_view>
#include <vector>
#include "base/fd.hpp"
#include "base/folder_names.hpp"

namespace grader::engine::launcher {

struct Failure {
  std::string step;  // completes "cannot …"
  int code;
};

inline long check(long result, const char* step, const std::string& subject = {}) {
  if (result >= 0) return result;
  const int code = errno;
  throw Failure{step + subject, code};
}

// The launcher runs under the same filter as its children, since loading a filter for each child
// costs half as much as a run. Its own calls pass because they carry a random password in an unused
// argument. A child loses the password at exec, with its memory and registers.
struct Privileged {
  std::uint64_t password = 0;

  template <typename... Arguments>
  long operator()(long call, Arguments... arguments) const {
    static_assert(sizeof...(arguments) <= 5);
    const long words[6] = {word(arguments)...};
    return ::syscall(call, words[0], words[1], words[2], words[3], words[4], password);
  }

  // The filter would refer these to the launcher itself, which would then wait for ever.
  bool stat(int folder, const char* name, struct stat& status, int flags = AT_EMPTY_PATH) const {
    return (*this)(SYS_newfstatat, folder, name, &status, flags) == 0;
  }
  std::string_view read_link(int folder, const char* name, std::span<char> buffer) const {
    const long size = (*this)(SYS_readlinkat, folder, name, buffer.data(), buffer.size());
    return {buffer.data(), size > 0 ? static_cast<std::size_t>(size) : 0};
  }
  Fd open_path(const char* path, int flags = 0) const {
    return Fd(static_cast<int>((*this)(SYS_openat, AT_FDCWD, path, O_PATH | O_CLOEXEC | flags)));
  }

 private:
  static long word(long number) { return number; }
  static long word(const void* address) { return reinterpret_cast<long>(address); }
};

// Whether the path is one of `folders`, or below one.
bool is_under_any(std::string_view path, const std::vector<std::string>& folders);

// The first 4 KiB of a file under /proc; empty if it is gone.
std::string read_small_file(const std::string& path);

}  // namespace grader::engine::launcher
