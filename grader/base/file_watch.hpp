// Notices when files are saved, however an editor does it.
//
// It compares their sizes, times and identities many times a second. Unlike inotify, that also
// works through links, on a network and on the Windows drives of WSL, and has no limit to run into.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <stop_token>

#include "base/files.hpp"

namespace grader {

// Safe to share between threads.
class FileWatch {
 public:
  // `listing` gives files that may come and go, and must not throw.
  explicit FileWatch(std::function<std::vector<fs::path>()> listing);

  // From its present state, unless it is watched already. It need not exist.
  void add(const fs::path& file);
  // Returns once something has changed and is at rest again, or false if it was stopped.
  // `on_change` is called at the first sign.
  bool wait(const std::stop_token& stop, const std::function<void()>& on_change);

  // Whether something has changed since the last look.
  bool refresh();

 private:
  std::function<std::vector<fs::path>()> listing_;
  std::mutex mutex_;
  std::map<fs::path, std::string> states_;
};

}  // namespace grader
