#include "engine/cache.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>

#include <fmt/format.h>
#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/host.hpp"
#include "base/text.hpp"
#include "base/warning.hpp"

namespace grader::engine {
namespace {

constexpr const char* kFormat = "v1";
// The entry's size, then a line for each file: its hash, x or -, its name. Then "end".
constexpr const char* kManifest = ".manifest";
constexpr std::size_t kHashSize = 64;
// Another process may still be running a program that it found this recently.
constexpr std::time_t kSecondsInUse = 3600;
// A trim reads every entry's manifest, so it waits until this part of the capacity has been added.
constexpr std::uint64_t kTrimsPerFilling = 8;

// Hashing a precompiled header of 100 MB would cost more than using it saves. So a file of this
// size is flushed to the disk when it is stored, and is hashed again only if it has changed since.
constexpr Bytes kLargeFile = mebibytes(4);

bool is_intact(const fs::path& entry) {
  const auto manifest = read_own_file(entry / kManifest);
  struct stat stored {};
  if (!manifest || !manifest->view().ends_with("\nend\n") ||
      ::lstat((entry / kManifest).c_str(), &stored) != 0) {
    return false;
  }
  // Unlike the time of modification, this one cannot be set back.
  const auto changed = [](const struct stat& status) {
    return std::pair(status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
  };
  const auto lines = split_lines(manifest->view());
  return std::all_of(lines.begin() + 1, lines.end() - 1, [&](std::string_view line) {
    if (line.size() <= kHashSize + 1) return false;
    const auto path = entry / line.substr(kHashSize + 1);
    struct stat file {};
    if (::lstat(path.c_str(), &file) != 0 || !S_ISREG(file.st_mode) ||
        (line[kHashSize] == 'x' && (file.st_mode & S_IXUSR) == 0)) {
      return false;
    }
    const bool is_large = static_cast<std::uint64_t>(file.st_size) >= kLargeFile.count;
    return (is_large && changed(file) <= changed(stored)) ||
           line.substr(0, kHashSize) == sha256(open_own_file(path));
  });
}

// An entry's own time stamp says when it was last used.
void mark_as_used(const fs::path& entry) { ::utimensat(AT_FDCWD, entry.c_str(), nullptr, 0); }

void move_file(const fs::path& from, const fs::path& to) {
  make_folders(to.parent_path());
  std::error_code error;
  if (::rename(from.c_str(), to.c_str()) == 0 || fs::copy_file(from, to, error)) return;
  ::unlink(to.c_str());
  errno = error.value();
  throw_errno("write " + to.string());
}

struct Listed {
  fs::path path;
  std::time_t used;
  Bytes size;
  bool has_files;
};

std::vector<Listed> list_entries(const fs::path& folder) {
  std::vector<Listed> entries;
  std::error_code error;
  for (fs::directory_iterator it(folder, error), end; !error && it != end; it.increment(error)) {
    struct stat status {};
    if (it->path().filename().native().size() != Key("").digest().size() ||
        it->path().has_extension() || ::lstat(it->path().c_str(), &status) != 0) {
      continue;
    }
    const auto manifest = read_own_file(it->path() / kManifest);
    const std::string head(manifest ? manifest->view().substr(0, 20) : "");
    entries.push_back({it->path(),
                       status.st_mtime,
                       {std::strtoull(head.c_str(), nullptr, 10)},
                       !head.ends_with("\nend\n")});
  }
  return entries;
}

}  // namespace

fs::path Cache::default_folder() {
  const auto folder = user_folder("XDG_CACHE_HOME", ".cache");
  return folder.empty() ? "/nonexistent/.cache/grader" : folder;
}

Cache::Cache(const fs::path& folder, Bytes capacity)
    : folder_(real_path(folder)), entries_(real_path(folder_ / kFormat)), capacity_(capacity) {}

Cache::~Cache() {
  if (staging_ && writable_) trim();
}

std::optional<fs::path> Cache::find(const std::string& key) {
  if (auto entry = entries_ / key; is_intact(entry)) {
    hold(entry);
    return entry;
  }
  if (!writable_ && is_intact(staging() / key)) return staging() / key;
  return std::nullopt;
}

fs::path Cache::store(const std::string& key, const std::vector<CacheFile>& files) {
  auto draft = staging() / std::to_string(serial_++);
  constexpr std::size_t kBlock = 4096;
  std::size_t size = 2 * kBlock;
  std::string manifest;
  for (const auto& file : files) {
    auto length = file.bytes.size();
    if (file.moved_from.empty()) {
      write_file(draft / file.name, file.bytes, file.executable);
      manifest += sha256(file.bytes);
    } else {
      move_file(file.moved_from, draft / file.name);
      const Fd moved = open_own_file(draft / file.name);
      length = size_of(moved).count;
      manifest += sha256(moved);
    }
    if (length >= kLargeFile.count) ::fdatasync(open_own_file(draft / file.name).get());
    size += (length + kBlock - 1) / kBlock * kBlock;
    manifest += (file.executable ? "x" : "-") + file.name + "\n";
  }
  write_file(draft / kManifest, fmt::format("{}\n{}end\n", size, manifest));

  auto entry = (writable_ ? entries_ : staging()) / key;
  hold(entry);
  trim_if_due(Bytes{size});
  for (int attempt = 0; attempt < 3; ++attempt) {
    if (::rename(draft.c_str(), entry.c_str()) == 0) return entry;
    if (is_intact(entry)) {  // somebody else was quicker
      remove_folder(draft);
      return entry;
    }
    discard(entry);
  }
  return draft;
}

void Cache::forget_expired_leases() {
  std::erase_if(held_, [](const auto& held) { return held.second && held.second->expired(); });
  held_after_forgetting_ = held_.size();
}

Cache::Lease Cache::lease(const fs::path& entry) {
  const std::lock_guard lock(mutex_);
  if (held_.size() > 2 * held_after_forgetting_) forget_expired_leases();
  auto& leases = held_[entry];
  auto shared = leases ? leases->lock() : nullptr;
  if (!shared) leases = shared = std::make_shared<const fs::path>(entry);
  return shared;
}

Cache::Usage Cache::usage() const {
  Usage total;
  for (const auto& entry : list_entries(entries_)) {
    total = {total.entries + (entry.has_files ? 1 : 0), total.size + entry.size};
  }
  return total;
}

void Cache::clear() {
  for (const auto& entry : list_entries(entries_)) discard(entry.path);
}

const fs::path& Cache::staging() {
  const std::lock_guard lock(mutex_);
  if (staging_) return staging_->path();
  try {
    make_folders(entries_);
    ::chmod(entries_.c_str(), 0700);  // it holds answers and other people's programs
    staging_.emplace(entries_);
  } catch (const JudgeError& error) {
    warn(fmt::format("the cache is not writable, so nothing is kept ({})", error.what()),
         "choose another with --cache-dir");
    staging_.emplace();
    writable_ = false;
  }
  return staging_->path();
}

void Cache::hold(const fs::path& entry) {
  mark_as_used(entry);
  const std::lock_guard lock(mutex_);
  held_.try_emplace(entry);
}

void Cache::trim_if_due(Bytes added) {
  {
    const std::lock_guard lock(mutex_);
    added_ = added_ + added;
    if (added_.count < capacity_.count / kTrimsPerFilling) return;
    added_ = {};
    forget_expired_leases();
    for (const auto& [entry, leases] : held_) mark_as_used(entry);
  }
  trim();
}

void Cache::trim() {
  auto entries = list_entries(entries_);
  std::sort(entries.begin(), entries.end(),
            [](const Listed& a, const Listed& b) { return a.used > b.used; });
  Bytes kept;
  for (const auto& entry : entries) {
    kept = kept + entry.size;
    // Its time is read again, since somebody may have found it after it was listed.
    struct stat status {};
    if (kept > capacity_ && ::lstat(entry.path.c_str(), &status) == 0 &&
        status.st_mtime < std::time(nullptr) - kSecondsInUse) {
      discard(entry.path);
    }
  }
}

// First by a rename, so that no reader finds half an entry.
void Cache::discard(const fs::path& entry) {
  const auto aside = staging() / std::to_string(serial_++);
  if (::rename(entry.c_str(), aside.c_str()) == 0) remove_folder(aside);
}

}  // namespace grader::engine
