#include "engine/sandbox/launcher/usage.hpp"

#include <sys/stat.h>
#include <sys/syscall.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>

#include "engine/sandbox/launcher/spawn.hpp"

namespace grader::engine::launcher {
namespace {

constexpr std::size_t kMaxFiles = 10'000;
constexpr int kMaxDepth = 64;

std::string proc_path(pid_t pid, const char* rest) { return "/proc/" + std::to_string(pid) + rest; }

std::uint64_t field(const std::string& status, std::string_view label) {
  const auto at = status.find(label);
  return at == std::string::npos ? 0 : std::strtoull(&status[at + label.size()], nullptr, 10);
}

// The CPU time of the children it has waited for: fields 16 and 17, counted past its name.
Duration children_cpu(pid_t pid) {
  const auto line = read_small_file(proc_path(pid, "/stat"));
  auto at = line.rfind(')');
  for (int skipped = 2; skipped < 16 && at != std::string::npos; ++skipped) {
    at = line.find(' ', at + 1);
  }
  if (at == std::string::npos) return Duration(0);
  char* rest = nullptr;
  const long long user = std::strtoll(&line[at], &rest, 10);
  return Duration((user + std::strtoll(rest, nullptr, 10)) * 1'000'000 / ::sysconf(_SC_CLK_TCK));
}

void add_process(Usage& usage, pid_t pid) {
  if (clockid_t clock = 0; ::clock_getcpuclockid(pid, &clock) == 0)
    usage.cpu += usage.own_cpu.emplace_back(pid, read_clock(clock)).second;
  usage.cpu += children_cpu(pid);
  const auto tasks = proc_path(pid, "/task/");
  const auto threads = names_in(open_folder(AT_FDCWD, tasks.c_str()));
  usage.threads += threads.size();
  std::uint64_t kib = 0;
  for (const auto& thread : threads) {
    const auto status = read_small_file(tasks + thread + "/status");
    if (kib == 0) {
      kib = field(status, "\nVmRSS:") + field(status, "\nVmSwap:") + field(status, "\nVmPTE:");
      if (kib > 0) usage.live_threads.push_back(std::stoi(thread));
    }
    usage.runnable |= status.find("\nState:\tR") != std::string::npos;
    if (usage.runnable && kib > 0) break;
  }
  usage.memory = usage.memory + kibibytes(kib);
}

struct Tally {
  Privileged privileged;
  std::vector<ino_t> deleted{};
  std::size_t files = 0;
  std::uint64_t bytes = 0;
};

// False if the folder cannot be measured, since a program could otherwise hide files there. The
// names are not collected, because a launcher that grew would raise every later run's peak memory.
bool add_folder(Tally& tally, const Fd& folder, int depth) {
  return for_each_name(folder, [&](const char* name) {
    struct stat status {};
    if (!tally.privileged.stat(folder.get(), name, status, AT_SYMLINK_NOFOLLOW))
      return errno != EACCES;
    if (++tally.files > kMaxFiles) return false;
    if (!S_ISDIR(status.st_mode)) {
      tally.bytes += status.st_size;
      return true;
    }
    const Fd inner = open_folder(folder.get(), name);
    if (!inner) return errno == ENOENT;
    return depth < kMaxDepth && add_folder(tally, inner, depth + 1);
  });
}

// `links` is a process's fd or map_files folder. The size of a file that is only mapped cannot be
// read without privilege, so it counts as `unknown_size`.
void add_deleted(Tally& tally, const std::string& links, const std::string& scratch,
                 std::uint64_t unknown_size) {
  const Fd folder = open_folder(AT_FDCWD, links.c_str());
  for_each_name(folder, [&](const char* name) {
    std::array<char, 4096> buffer;
    const auto target = tally.privileged.read_link(folder.get(), name, buffer);
    if (!target.ends_with(" (deleted)") || target.find(scratch) == std::string::npos) return true;
    struct stat status {};
    if (!tally.privileged.stat(folder.get(), name, status)) {
      tally.bytes += errno == ENOENT ? 0 : unknown_size;
    } else if (std::count(tally.deleted.begin(), tally.deleted.end(), status.st_ino) == 0) {
      tally.deleted.push_back(status.st_ino);
      tally.bytes += status.st_size;
    }
    return true;
  });
}

}  // namespace

std::vector<pid_t> members_of(pid_t group, Privileged privileged) {
  std::vector<pid_t> members;
  for (const auto& name : names_in(open_folder(AT_FDCWD, "/proc"))) {
    const auto pid = static_cast<pid_t>(std::strtol(name.c_str(), nullptr, 10));
    if (pid > 0 && privileged(SYS_getpgid, pid) == group) members.push_back(pid);
  }
  return members;
}

Usage usage_of(const std::vector<pid_t>& processes) {
  Usage usage;
  for (const pid_t pid : processes) add_process(usage, pid);
  return usage;
}

Wait wait_of(pid_t pid) {
  const auto tasks = proc_path(pid, "/task/");
  Wait wait = Wait::Sleep;
  for (const auto& thread : names_in(open_folder(AT_FDCWD, tasks.c_str()))) {
    const auto line = read_small_file(tasks + thread + "/syscall");  // "NUMBER ARGUMENT..."
    if (line.empty()) return Wait::Stream;
    char* rest = nullptr;
    const long call = std::strtol(line.c_str(), &rest, 10);
    if (rest == line.c_str()) continue;  // "running"
    if (call == SYS_read || call == SYS_readv || call == SYS_write || call == SYS_writev)
      return Wait::Stream;
    bool polls = call == SYS_ppoll || call == SYS_pselect6;
#ifdef SYS_poll
    polls = polls || call == SYS_poll || call == SYS_select;
#endif
    // With nothing to watch, these are a way to sleep.
    if (polls && std::strtoull(rest, nullptr, 16) != 0) wait = Wait::Poll;
  }
  return wait;
}

bool is_empty_folder(const std::string& folder) {
  const Fd opened = open_folder(AT_FDCWD, folder.c_str());
  return opened && for_each_name(opened, [](const char* /*name*/) { return false; });
}

bool scratch_overflows(const std::string& folder, const std::vector<pid_t>& threads, Bytes limit,
                       Privileged privileged) {
  Tally tally{privileged};
  if (!add_folder(tally, open_folder(AT_FDCWD, folder.c_str()), 0)) return true;
  for (const pid_t thread : threads) {
    add_deleted(tally, proc_path(thread, "/fd"), folder, 0);
    add_deleted(tally, proc_path(thread, "/map_files"), folder, limit.count / 4);
  }
  return tally.bytes > limit.count;
}

}  // namespace grader::engine::launcher
