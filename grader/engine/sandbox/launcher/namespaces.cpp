#include "engine/sandbox/launcher/namespaces.hpp"

#include <sched.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/wait.h>

#include <algorithm>
#include <climits>
#include <csignal>
#include <cstdlib>

namespace grader::engine::launcher {
namespace {

// Any id but 0, so that exec takes away the launcher's capabilities.
constexpr const char* kInnerId = "1000 ";

void write_setting(const char* path, const std::string& value) {
  const Fd file(static_cast<int>(check(::open(path, O_WRONLY | O_CLOEXEC), "write ", path)));
  check(::write(file.get(), value.data(), value.size()), "write ", path);
}

}  // namespace

void enter_namespaces(protocol::Channel& channel) {
  const auto user = std::to_string(::geteuid());
  const auto group = std::to_string(::getegid());
  check(::unshare(CLONE_NEWUSER), "make a user namespace");
  write_setting("/proc/self/setgroups", "deny");
  write_setting("/proc/self/uid_map", kInnerId + user + " 1");
  write_setting("/proc/self/gid_map", kInnerId + group + " 1");
  check(::unshare(CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS),
        "make namespaces");
  if (const auto inner = static_cast<pid_t>(check(::fork(), "start a process")); inner != 0) {
    channel.close();
    ::waitpid(inner, nullptr, 0);
    ::_exit(0);
  }
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  check(::mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr), "make mounts private");
  // /proc is mounted over this tmpfs next, so it can be reached only as the working folder. This
  // way we need no folder on a disk.
  check(::mount("tmpfs", "/proc", "tmpfs", MS_NOSUID, "mode=0755"), "mount a tmpfs");
  check(::chdir("/proc"), "enter a tmpfs");
  // A child sees only itself there. Kernels before 5.8 know neither of the first options.
  constexpr unsigned long kFlags = MS_NOSUID | MS_NODEV | MS_NOEXEC | MS_RDONLY;
  if (::mount("proc", "/proc", "proc", kFlags, "hidepid=ptraceable,subset=pid") != 0 &&
      ::mount("proc", "/proc", "proc", kFlags, "hidepid=2") != 0) {
    check(::mount("proc", "/proc", "proc", kFlags, nullptr), "mount /proc");
  }
}

Root::Root(std::string folder, const protocol::Policy& policy, Privileged privileged)
    : folder_(std::move(folder)), privileged_(privileged) {
  check(::mkdir(folder_.c_str(), 0755), "make ", folder_);
  check(privileged_(SYS_mount, "tmpfs", folder_.c_str(), "tmpfs", MS_NOSUID, "mode=0755"),
        "mount a tmpfs");
  fill(policy);
  make_read_only(folder_, false);
}

Root::~Root() {
  privileged_(SYS_umount2, folder_.c_str(), MNT_DETACH);
  ::rmdir(folder_.c_str());
}

// Real paths are mounted first and links made last, so that no step here follows a link.
void Root::fill(const protocol::Policy& policy) {
  std::vector<std::pair<std::string, std::string>> real_and_given;
  for (const auto& path : policy.readable) {
    std::array<char, PATH_MAX> real;
    if (::realpath(path.c_str(), real.data()) != nullptr) {
      real_and_given.emplace_back(real.data(), path);
    }
  }
  std::sort(real_and_given.begin(), real_and_given.end());
  std::vector<std::string> present;
  for (const auto& [real, given] : real_and_given) {
    if (is_under_any(real, present)) continue;
    bind(real, false);
    present.push_back(real);
  }
  bind(policy.scratch, true);
  for (const char* path : {"/proc", "/dev/null", "/dev/random", "/dev/urandom"}) bind(path, true);
  link("/dev/fd", "/proc/self/fd");
  link("/dev/stdin", "/proc/self/fd/0");
  link("/dev/stdout", "/proc/self/fd/1");
  link("/dev/stderr", "/proc/self/fd/2");
  for (const auto& [real, given] : real_and_given) {
    if (is_under_any(given, present)) continue;
    link(given, real);
    present.push_back(given);
  }
}

void Root::bind(const std::string& path, bool writable) {
  const auto target = folder_ + path;
  struct stat status {};
  check(::stat(path.c_str(), &status), "reach ", path);
  make_parents(path);
  if (S_ISDIR(status.st_mode)) {
    ::mkdir(target.c_str(), 0755);
  } else {
    const Fd placeholder(::open(target.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0644));
  }
  check(privileged_(SYS_mount, path.c_str(), target.c_str(), "", MS_BIND | MS_REC), "mount ", path);
  if (!writable) make_read_only(target, true);
}

void Root::link(const std::string& path, const std::string& target) {
  make_parents(path);
  privileged_(SYS_symlinkat, target.c_str(), AT_FDCWD, (folder_ + path).c_str());
}

void Root::make_parents(const std::string& path) {
  for (auto end = path.find('/', 1); end != std::string::npos; end = path.find('/', end + 1)) {
    ::mkdir((folder_ + path.substr(0, end)).c_str(), 0755);
  }
}

void Root::make_read_only(const std::string& target, bool recursive) {
  // mount_setattr, from Linux 5.12: its number and its struct, which older headers lack.
  constexpr long kMountSetattr = 442;
  constexpr long kAtRecursive = 0x8000;
  const std::array<std::uint64_t, 4> set_read_only{1, 0, 0, 0};
  if (privileged_(kMountSetattr, AT_FDCWD, target.c_str(), recursive ? kAtRecursive : 0,
                  set_read_only.data(), sizeof set_read_only) == 0) {
    return;
  }
  // A remount must repeat the flags that the host has locked.
  struct statvfs status {};
  check(::statvfs(target.c_str(), &status), "examine ", target);
  const auto locked = static_cast<long>(status.f_flag & (MS_NOSUID | MS_NODEV | MS_NOEXEC));
  check(privileged_(SYS_mount, "", target.c_str(), "", MS_BIND | MS_REMOUNT | MS_RDONLY | locked),
        "make read-only ", target);
}

}  // namespace grader::engine::launcher
