#include "base/host.hpp"

#include <fcntl.h>
#include <sched.h>
#include <sys/sysinfo.h>
#include <sys/utsname.h>

#include <algorithm>
#include <array>
#include <cmath>

#include <sys/resource.h>
#include <unistd.h>
#include "base/folder_names.hpp"
#include "base/text.hpp"

namespace grader {
namespace {

std::string kernel_file(const fs::path& path) {
  const Fd file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::array<char, 16384> block;
  const auto size = file ? ::read(file.get(), block.data(), block.size()) : 0;
  return {block.data(), size > 0 ? static_cast<std::size_t>(size) : 0};
}

std::optional<double> number_in(const fs::path& path, std::size_t word = 0) {
  const auto words = split_words(kernel_file(path));
  return word < words.size() ? parse_number(words[word]) : std::nullopt;
}

std::optional<double> number_after(const fs::path& path, std::string_view label) {
  const auto words = split_words(kernel_file(path));
  const auto at = std::find(words.begin(), words.end(), label);
  return words.end() - at > 1 ? parse_number(at[1]) : std::nullopt;
}

// This process's control groups for one controller and their ancestors, in both hierarchies.
std::vector<fs::path> control_groups(std::string_view controller) {
  std::vector<fs::path> groups;
  const auto listing = kernel_file("/proc/self/cgroup");
  for (const auto line : split_lines(listing)) {
    const auto first = line.find(':');
    const auto second = line.find(':', first + 1);
    const auto names =
        split_words(replace_all(line.substr(first + 1, second - first - 1), ",", " "));
    if (!names.empty() && !contains(names, controller)) continue;
    groups.push_back(fs::path("/sys/fs/cgroup") / (names.empty() ? "" : controller));
    for (const auto& part : fs::path(line.substr(second + 1)).relative_path()) {
      groups.push_back(groups.back() / part);
    }
  }
  return groups;
}

}  // namespace

std::size_t usable_cores() {
  cpu_set_t allowed;
  double cores =
      ::sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : ::get_nprocs();
  for (const auto& group : control_groups("cpu")) {
    auto quota = number_in(group / "cpu.max");
    auto period = number_in(group / "cpu.max", 1);
    if (!period) {
      quota = number_in(group / "cpu.cfs_quota_us");
      period = number_in(group / "cpu.cfs_period_us");
    }
    if (quota && period) cores = std::min(cores, std::ceil(*quota / *period));
  }
  return static_cast<std::size_t>(std::max(cores, 1.0));
}

Bytes available_memory() {
  const auto kib = number_after("/proc/meminfo", "MemAvailable:");
  double bytes = kib ? *kib * 1024 : static_cast<double>(total_memory().count);
  for (const auto& group : control_groups("memory")) {
    auto limit = number_in(group / "memory.max");
    if (!limit) limit = number_in(group / "memory.limit_in_bytes");
    if (!limit || *limit > static_cast<double>(total_memory().count)) continue;
    // The group's page cache can be reclaimed, so only its anonymous memory is taken.
    auto used = number_after(group / "memory.stat", "anon");
    if (!used) used = number_after(group / "memory.stat", "total_rss");
    bytes = std::min(bytes, std::max(*limit - used.value_or(0), 0.0));
  }
  return {static_cast<std::uint64_t>(bytes)};
}

Bytes total_memory() {
  struct sysinfo info {};
  ::sysinfo(&info);
  return {(static_cast<std::uint64_t>(info.totalram) + info.totalswap) * info.mem_unit};
}

std::size_t spare_tasks(std::size_t enough) {
  auto spare = static_cast<double>(enough);
  for (const auto& group : control_groups("pids")) {
    if (const auto limit = number_in(group / "pids.max"))
      spare = std::min(spare, *limit - number_in(group / "pids.current").value_or(0));
  }
  rlimit limit{};
  ::getrlimit(RLIMIT_NPROC, &limit);
  struct sysinfo info {};
  ::sysinfo(&info);
  // The limit does not bind root. Counting the user's own tasks is slow, so all are counted first.
  if (::getuid() != 0 && limit.rlim_max < enough + info.procs) {
    auto left = static_cast<double>(limit.rlim_max);
    for (const auto& name : names_in(open_folder(AT_FDCWD, "/proc"))) {
      const auto status = fs::path("/proc") / name / "status";
      if (is_number(name) && number_after(status, "Uid:") == ::getuid())
        left -= number_after(status, "Threads:").value_or(0);
    }
    spare = std::min(spare, left);
  }
  return static_cast<std::size_t>(std::max(spare, 0.0));
}

std::size_t out_of_memory_kills() {
  return static_cast<std::size_t>(number_after("/proc/vmstat", "oom_kill").value_or(0));
}

std::string host_name() {
  utsname system{};
  ::uname(&system);
  return system.nodename;
}

fs::path user_folder(const char* variable, const char* usual) {
  const char* named = std::getenv(variable);
  if (named != nullptr && *named == '/') return fs::path(named) / "grader";
  const char* home = std::getenv("HOME");
  return home != nullptr && *home == '/' ? fs::path(home) / usual / "grader" : fs::path();
}

fs::path executable_folder() {
  static const fs::path folder = real_path("/proc/self/exe").parent_path();
  return folder;
}

}  // namespace grader
