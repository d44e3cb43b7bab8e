// The content-keyed cache of programs and tests. It is safe to delete, and to share between
// threads and processes: an entry is a folder that appears whole, by a rename, and never changes.
//
// Past its capacity it drops the least recently used entries, while entries are added and at the
// end. It spares those used in the last hour, and those that this object still holds. It holds all
// that it has found or stored, unless told otherwise by `lease`.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/temp_folder.hpp"

namespace grader::engine {

struct CacheFile {
  std::string name;  // relative to the entry
  std::string_view bytes;
  bool executable = false;
  fs::path moved_from{};  // instead of `bytes`: a file too large to hold in memory
};

class Cache {
 public:
  static constexpr Bytes kCapacity = gibibytes(2);
  // $XDG_CACHE_HOME/grader, or ~/.cache/grader.
  static fs::path default_folder();

  explicit Cache(const fs::path& folder, Bytes capacity = kCapacity);
  ~Cache();

  const fs::path& folder() const { return folder_; }

  // The entry's folder, if all its files still have their recorded hashes. A large file that has
  // not changed since it was stored is not read.
  std::optional<fs::path> find(const std::string& key);
  // Where the cache cannot be written this warns, and the entry lasts as long as this object.
  fs::path store(const std::string& key, const std::vector<CacheFile>& files);
  void forget(const std::string& key) { discard(entries_ / key); }

  // From now on the entry is held only while one of its leases lives. This is for what a long-lived
  // process makes without end, such as submissions' programs.
  using Lease = std::shared_ptr<const fs::path>;
  Lease lease(const fs::path& entry);

  struct Usage {
    std::size_t entries = 0;  // of those that hold files
    Bytes size;
  };
  Usage usage() const;
  // Removes the entries, and nothing else that the folder holds.
  void clear();

 private:
  const fs::path& staging();
  void hold(const fs::path& entry);
  void forget_expired_leases();
  void trim_if_due(Bytes added);
  void trim();
  void discard(const fs::path& entry);

  fs::path folder_, entries_;
  Bytes capacity_;
  std::mutex mutex_;
  std::optional<TempFolder> staging_;
  // An entry without a value was never leased.
  std::map<fs::path, std::optional<Lease::weak_type>> held_;
  std::size_t held_after_forgetting_ = 0;
  Bytes added_;  // since the last trim
  std::atomic<bool> writable_{true};
  std::atomic<std::size_t> serial_{0};
};

}  // namespace grader::engine
