#include "engine/sandbox/launcher/metadata.hpp"

#include <linux/openat2.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <cstring>
#include <string>

namespace grader::engine::launcher {
namespace {

using PathBuffer = std::array<char, PATH_MAX>;

// The arguments of any of the calls. `path` and `result` are addresses in the caller.
struct MetadataCall {
  enum Kind { Stat, Statx, ReadLink };

  Kind kind;
  int folder;
  std::uint64_t path, result;
  std::uint64_t flags = 0;
  std::uint64_t extra = 0;  // the mask of statx, or the size of readlink's buffer
};

std::optional<MetadataCall> as_metadata_call(const seccomp_data& call) {
  const auto* words = call.args;
  const auto folder = static_cast<int>(words[0]);
  constexpr int kLinkFlags = AT_SYMLINK_NOFOLLOW;
  switch (call.nr) {
#ifdef SYS_stat
    case SYS_stat:
      return {{MetadataCall::Stat, AT_FDCWD, words[0], words[1]}};
    case SYS_lstat:
      return {{MetadataCall::Stat, AT_FDCWD, words[0], words[1], kLinkFlags}};
    case SYS_readlink:
      return {{MetadataCall::ReadLink, AT_FDCWD, words[0], words[1], kLinkFlags, words[2]}};
#endif
    case SYS_newfstatat:
      return {{MetadataCall::Stat, folder, words[1], words[2], words[3]}};
    case SYS_statx:
      return {{MetadataCall::Statx, folder, words[1], words[4], words[2], words[3]}};
    case SYS_readlinkat:
      return {{MetadataCall::ReadLink, folder, words[1], words[2], kLinkFlags, words[3]}};
    default:
      return std::nullopt;
  }
}

class Caller {
 public:
  Caller(pid_t thread, pid_t process, const Landlock& wall, Privileged privileged)
      : own_("/proc/" + std::to_string(thread)),
        process_(std::to_string(process)),
        memory_(::open((own_ + "/mem").c_str(), O_RDWR | O_CLOEXEC)),
        wall_(wall),
        privileged_(privileged) {}

  long answer(const MetadataCall& call) const {
    PathBuffer path;
    path[0] = '\0';
    if (call.path != 0) {
      const auto size =
          ::pread(memory_.get(), path.data(), path.size(), static_cast<off_t>(call.path));
      if (size <= 0) return -EFAULT;
      if (std::memchr(path.data(), 0, size) == nullptr) return -ENAMETOOLONG;
    }
    if (path[0] == '\0' && (call.flags & AT_EMPTY_PATH) == 0)
      return call.path == 0 ? -EFAULT : -ENOENT;
    if (call.kind == MetadataCall::ReadLink && std::string_view(path.data()) == "/proc/self")
      return give_link(call, process_);
    const Fd file = open_visible(call.folder, path.data(), (call.flags & AT_SYMLINK_NOFOLLOW) == 0);
    return file ? describe(call, file) : -errno;
  }

 private:
  long give(const MetadataCall& call, const void* bytes, std::size_t size) const {
    const auto written = ::pwrite(memory_.get(), bytes, size, static_cast<off_t>(call.result));
    return written == static_cast<ssize_t>(size) ? 0 : -EFAULT;
  }

  long give_link(const MetadataCall& call, std::string_view target) const {
    if (target.empty() || static_cast<int>(call.extra) <= 0) return -EINVAL;
    target = target.substr(0, static_cast<int>(call.extra));
    return give(call, target.data(), target.size()) == 0 ? std::ssize(target) : -EFAULT;
  }

  long describe(const MetadataCall& call, const Fd& file) const {
    if (call.kind == MetadataCall::ReadLink) {
      PathBuffer target;
      return give_link(call, privileged_.read_link(file.get(), "", target));
    }
    if (call.kind == MetadataCall::Stat) {
      struct stat status {};
      return privileged_.stat(file.get(), "", status) ? give(call, &status, sizeof status) : -errno;
    }
    struct statx status {};
    return privileged_(SYS_statx, file.get(), "", AT_EMPTY_PATH, call.extra, &status) == 0
               ? give(call, &status, sizeof status)
               : -errno;
  }

  // In the launcher, these names would lead to the launcher's own files.
  std::string with_own_proc(const std::string& path) const {
    constexpr std::array<std::pair<std::string_view, const char*>, 6> kNames{
        {{"/proc/self/", "/"},
         {"/proc/thread-self/", "/"},
         {"/dev/fd/", "/fd/"},
         {"/dev/stdin", "/fd/0"},
         {"/dev/stdout", "/fd/1"},
         {"/dev/stderr", "/fd/2"}}};
    for (const auto& [name, own] : kNames) {
      if (path.starts_with(name)) return own_ + own + path.substr(name.size());
    }
    const auto by_number = "/proc/" + process_ + "/";
    return path.starts_with(by_number) ? own_ + "/" + path.substr(by_number.size()) : path;
  }

  // Whether the path is one of the kernel's links to a file that the caller has open.
  bool is_held(std::string_view path) const {
    if (!path.starts_with(own_)) return false;
    path.remove_prefix(own_.size());
    return path == "/exe" || path == "/cwd" ||
           (path.starts_with("/fd/") && path.find_first_not_of("0123456789", 4) == path.npos);
  }

  // Follows no special link in /proc, through which the launcher can reach all its children.
  Fd resolve(const Fd& folder, const std::string& path, bool follows) const {
    const open_how how{static_cast<std::uint64_t>(O_PATH | O_CLOEXEC | (follows ? 0 : O_NOFOLLOW)),
                       0, RESOLVE_NO_MAGICLINKS};
    return Fd(
        static_cast<int>(privileged_(SYS_openat2, folder.get(), path.c_str(), &how, sizeof how)));
  }

  bool may_see(const Fd& file) const {
    struct stat status {};
    if (!file || !privileged_.stat(file.get(), "", status)) return false;
    if (S_ISDIR(status.st_mode)) return true;
    PathBuffer buffer;
    const auto link = "/proc/self/fd/" + std::to_string(file.get());
    const auto real = privileged_.read_link(AT_FDCWD, link.c_str(), buffer);
    if (wall_.allows(real) || real.starts_with(own_ + "/")) return true;
    // A toolchain is often reached through links that lie outside it.
    return S_ISLNK(status.st_mode) && may_see(resolve({}, std::string(real), true));
  }

  // Empty, with errno, if there is no such file or the caller may not know of it.
  Fd open_visible(int folder, const char* given, bool follows) const {
    const auto path = with_own_proc(given);
    if (is_held(path)) return privileged_.open_path(path.c_str(), follows ? 0 : O_NOFOLLOW);
    Fd start;
    if (!path.starts_with('/')) {
      const auto link = own_ + (folder == AT_FDCWD ? "/cwd" : "/fd/" + std::to_string(folder));
      start = privileged_.open_path(link.c_str());
      if (!start) errno = EBADF;
      if (!start || path.empty()) return start;
    }
    Fd file = resolve(start, path, follows);
    if (!file || may_see(file)) return file;
    errno = ENOENT;  // the same error as under namespaces
    return {};
  }

  std::string own_, process_;
  Fd memory_;
  const Landlock& wall_;
  Privileged privileged_;
};

}  // namespace

std::optional<long> answer_metadata_call(const seccomp_notif& question, pid_t process,
                                         const Landlock& wall, Privileged privileged) {
  const auto call = as_metadata_call(question.data);
  if (!call) return std::nullopt;
  return Caller(static_cast<pid_t>(question.pid), process, wall, privileged).answer(*call);
}

}  // namespace grader::engine::launcher
