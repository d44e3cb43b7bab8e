// Watching a grader from outside while it runs: its processes and its files.
#pragma once

#include <algorithm>
#include <fstream>
#include <functional>
#include <iterator>
#include <map>
#include <thread>

#include "base/files.hpp"
#include "base/folder_names.hpp"
#include "base/text.hpp"

namespace grader::e2e {

// False if `condition` has not come to hold within `patience`.
inline bool eventually(const std::function<bool()>& condition,
                       Duration patience = std::chrono::seconds(60)) {
  const auto start = Clock::now();
  while (!condition()) {
    if (since(start) > patience) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(5) + since(start) / 50);
  }
  return true;
}

// The first word of a line of /proc/PID/status; empty if the process is gone.
inline std::string status_of(pid_t pid, const std::string& label) {
  std::ifstream status("/proc/" + std::to_string(pid) + "/status");
  for (std::string word; status >> word;) {
    if (word == label + ":" && status >> word) return word;
  }
  return {};
}

inline bool is_alive(pid_t pid) { return !contains({"", "Z", "X"}, status_of(pid, "State")); }

// Parents before their children.
inline std::vector<pid_t> descendants_of(pid_t ancestor) {
  std::multimap<std::string, pid_t> children;
  for (const auto& name : names_in(open_folder(AT_FDCWD, "/proc"))) {
    if (!is_digit(name.front())) continue;
    children.emplace(status_of(std::stoi(name), "PPid"), std::stoi(name));
  }
  std::vector<pid_t> found{ancestor};
  for (std::size_t i = 0; i < found.size(); ++i) {
    const auto [first, last] = children.equal_range(std::to_string(found[i]));
    for (auto it = first; it != last; ++it) found.push_back(it->second);
  }
  return {found.begin() + 1, found.end()};
}

inline bool all_end(const std::vector<pid_t>& processes) {
  // Well short of the half minute after which a waiting program gives up by itself.
  return eventually([&] { return std::none_of(processes.begin(), processes.end(), is_alive); },
                    std::chrono::seconds(10));
}

// Everything below `folder`, which may be changing; or only what is called `name`.
inline std::vector<fs::path> files_under(const fs::path& folder, const std::string& name = {}) {
  std::vector<fs::path> found;
  for (const auto& entry : names_in(open_folder(AT_FDCWD, folder.c_str()))) {
    if (name.empty() || entry == name) found.push_back(folder / entry);
    std::ranges::move(files_under(folder / entry, name), std::back_inserter(found));
  }
  return found;
}

// A program waits for a test by making a file called "waiting", until the test removes that.
inline bool programs_wait(const fs::path& temp, std::size_t count = 1,
                          Duration patience = std::chrono::seconds(60)) {
  return eventually([&] { return files_under(temp, "waiting").size() >= count; }, patience);
}

inline void release_programs(const fs::path& temp) {
  for (const auto& file : files_under(temp, "waiting")) ::unlink(file.c_str());
}

}  // namespace grader::e2e
