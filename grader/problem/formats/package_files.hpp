// Gives access to a package's files, whether it came as a folder or as a zip.
#pragma once

#include <functional>
#include <map>
#include <memory>

#include "base/temp_folder.hpp"
#include "base/yaml.hpp"

namespace grader::problem {

using Constants = std::map<std::string, std::string>;

bool is_packed(const fs::path& path);

// A folder's entries in byte order, without those that the format ignores.
std::vector<fs::path> entries_of(const fs::path& folder);
// Every file in the folder and its subfolders. Given a file, just that file.
std::vector<fs::path> files_within(const fs::path& path);
std::string read_text(const fs::path& file);

// Whether a file of settings has a key that matches the pattern, in YAML, TOML or JSON, valid or
// not.
bool has_key(const fs::path& file, const std::string& keys);
// Of several correct solutions, the lowest is the likeliest to be fast and to compile here.
std::size_t preference_of(const fs::path& source);
inline constexpr std::size_t kUnknownLanguage = 100;
// The nearest folder above `folder` that holds `name`; empty if there is none.
fs::path nearest_holding(const fs::path& folder, const fs::path& name);

class PackageFiles {
 public:
  static constexpr std::size_t kMaxEntries = 400'000;
  static constexpr int kMaxDepth = 24;
  static constexpr Bytes kMaxUnpacked = gibibytes(8);

  // Of an archive, the root is the first folder that `is_root`, as long as there is only one way
  // down. Throws InputError.
  PackageFiles(const fs::path& given, const std::function<bool(const fs::path&)>& is_root);

  // Throws InputError if a link in that part of the package leads outside, unless to what a
  // contest's packages share: a source, or another package's test.
  void require_inside(const fs::path& part) const;
  // A file that the package names at `place`. Throws InputError unless it is there, and inside.
  fs::path file(const fs::path& name, const std::string& place) const;

  const fs::path& root() const { return root_; }  // absolute
  // A path or a message, with the package named as the user knows it.
  std::string shown(const std::string& text) const;
  void warn(const fs::path& about, const std::string& message) const;
  [[noreturn]] void fail(const fs::path& about, const std::string& message) const;

  // A missing file reads as an empty one.
  Yaml yaml(const fs::path& file, const Constants& constants = {}) const;

  // Unpacks an archive that the package holds, and returns the folder. Follows none of its links.
  fs::path unpacked(const fs::path& archive);
  // A path in a temporary folder, which lives as long as `storage` is held.
  fs::path scratch(const fs::path& name);
  std::shared_ptr<const TempFolder> storage() const { return storage_; }

 private:
  void unzip(const fs::path& zip);
  bool is_shared(const fs::path& path, const fs::path& target) const;
  void require_inside(const fs::path& path, int depth, bool is_outside, std::size_t& count) const;

  fs::path root_;
  std::string name_;
  bool is_packed_;
  std::shared_ptr<const TempFolder> storage_;
};

}  // namespace grader::problem
