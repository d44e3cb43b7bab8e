#include "base/cache.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <ctime>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/log.hpp"
#include "base/text.hpp"

namespace grader {
namespace {

constexpr const char* kFormat = "v1";
// The entry's size, then a line for each file: its hash, x or -, its name. Then "end".
constexpr const char* kManifest = ".manifest";
constexpr std::size_t kHashSize = 64;
// Another process may still be running a program that it found this recently.
constexpr std::time_t kSecondsInUse = 3600;

using Moment = std::chrono::nanoseconds;

Moment moment_of(timespec time) { return std::chrono::seconds(time.tv_sec) + Moment(time.tv_nsec); }

Moment now_by(clockid_t clock) {
  timespec time{};
  ::clock_gettime(clock, &time);
  return moment_of(time);
}

// An entry's own time stamp says when it was last found intact, if it ends in these digits. Any
// other change to the folder, and a file system with coarse times, lose them.
constexpr Moment kSeal{314'159};
constexpr std::chrono::milliseconds kSealStep{1};

void seal(const fs::path& entry, Moment time) {
  constexpr std::chrono::milliseconds kLag{20};  // files' times follow the clock in ticks
  const Moment stamp = time - time % kSealStep - kLag + kSeal;
  const timespec when{stamp / std::chrono::seconds(1), (stamp % std::chrono::seconds(1)).count()};
  const std::array times{when, when};
  ::utimensat(AT_FDCWD, entry.c_str(), times.data(), 0);
}

// Zero if unknown. A crash may have damaged files without changing their times.
Moment sealed_at(const fs::path& entry) {
  struct stat status {};
  if (::stat(entry.c_str(), &status) != 0) return {};
  const auto time = moment_of(status.st_mtim);
  const auto now = now_by(CLOCK_REALTIME);
  const bool is_since_boot = time <= now && time > now - now_by(CLOCK_BOOTTIME);
  return is_since_boot && time % kSealStep == kSeal ? time : Moment();
}

bool is_intact(const fs::path& entry) {
  const auto manifest = read_own_file(entry / kManifest);
  struct stat status {};
  if (!manifest || !manifest->view().ends_with("\nend\n") ||
      ::lstat((entry / kManifest).c_str(), &status) != 0) {
    return false;
  }
  auto sealed = sealed_at(entry);
  if (moment_of(status.st_ctim) >= sealed) sealed = {};
  const auto lines = split_lines(manifest->view());
  return std::all_of(lines.begin() + 1, lines.end() - 1, [&](std::string_view line) {
    if (line.size() <= kHashSize + 1) return false;
    const auto path = entry / line.substr(kHashSize + 1);
    return ::lstat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) &&
           (line[kHashSize] != 'x' || (status.st_mode & S_IXUSR) != 0) &&
           (moment_of(status.st_ctim) < sealed ||
            line.substr(0, kHashSize) == sha256(open_own_file(path)));
  });
}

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
  const char* base = std::getenv("XDG_CACHE_HOME");
  if (base != nullptr && base[0] == '/') return fs::path(base) / "grader";
  const char* home = std::getenv("HOME");
  return fs::path(home != nullptr && home[0] == '/' ? home : "/nonexistent") / ".cache/grader";
}

Cache::Cache(const fs::path& folder, Bytes capacity)
    : folder_(real_path(folder)), entries_(real_path(folder_ / kFormat)), capacity_(capacity) {}

Cache::~Cache() {
  if (staging_ && writable_) evict();
}

std::optional<fs::path> Cache::find(const std::string& key) {
  const auto start = now_by(CLOCK_REALTIME);
  if (auto entry = entries_ / key; is_intact(entry)) {
    seal(entry, start);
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
    size += (length + kBlock - 1) / kBlock * kBlock;
    manifest += (file.executable ? "x" : "-") + file.name + "\n";
  }
  write_file(draft / kManifest, fmt::format("{}\n{}end\n", size, manifest));

  auto entry = (writable_ ? entries_ : staging()) / key;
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
    log::warn("the cache is not writable, so nothing is kept ({}); choose another with --cache-dir",
              error.what());
    staging_.emplace();
    writable_ = false;
  }
  return staging_->path();
}

void Cache::evict() {
  auto entries = list_entries(entries_);
  std::sort(entries.begin(), entries.end(),
            [](const Listed& a, const Listed& b) { return a.used > b.used; });
  Bytes kept;
  for (const auto& entry : entries) {
    kept = kept + entry.size;
    if (kept > capacity_ && entry.used < std::time(nullptr) - kSecondsInUse) discard(entry.path);
  }
}

// By a rename, so that no reader finds half an entry. Staging's removal does the rest.
void Cache::discard(const fs::path& entry) {
  ::rename(entry.c_str(), (staging() / std::to_string(serial_++)).c_str());
}

}  // namespace grader
