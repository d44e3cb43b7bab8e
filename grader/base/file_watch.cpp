#include "base/file_watch.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <condition_variable>

namespace grader {
namespace {

std::string watched_state(const fs::path& file) {
  struct stat status {};
  if (::stat(file.c_str(), &status) != 0) return {};
  return fmt::format("{} {} {}.{}", status.st_ino, status.st_size, status.st_mtim.tv_sec,
                     status.st_mtim.tv_nsec);
}

}  // namespace

FileWatch::FileWatch(std::function<std::vector<fs::path>()> listing)
    : listing_(std::move(listing)) {
  refresh();
}

void FileWatch::add(const fs::path& file) {
  const std::lock_guard lock(mutex_);
  if (!file.empty() && !states_.contains(file)) states_[file] = watched_state(file);
}

bool FileWatch::refresh() {
  const auto listed = listing_();
  const std::lock_guard lock(mutex_);
  for (const auto& file : listed) states_.try_emplace(file);
  bool has_changed = false;
  for (auto& [file, state] : states_) {
    auto now = watched_state(file);
    has_changed = std::exchange(state, now) != now || has_changed;
  }
  return has_changed;
}

bool FileWatch::wait(const std::stop_token& stop, const std::function<void()>& on_change) {
  constexpr Duration kPause = std::chrono::milliseconds(20);
  std::mutex mutex;
  std::condition_variable_any never;
  std::unique_lock lock(mutex);
  for (bool has_changed = false; !stop.stop_requested();) {
    const auto start = Clock::now();
    if (refresh()) {
      if (!std::exchange(has_changed, true)) on_change();
    } else if (has_changed) {
      return true;
    }
    // However many files there are, looking takes at most a twentieth of a processor.
    never.wait_for(lock, stop, has_changed ? kPause : std::max(kPause, 20 * since(start)),
                   [] { return false; });
  }
  return false;
}

}  // namespace grader
