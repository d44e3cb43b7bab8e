// Gives access to a package's files, whether it came as a folder or as a zip.
#pragma once

#include <map>
#include <memory>

#include "base/temp_folder.hpp"
#include "base/yaml.hpp"

namespace grader::problem::kattis {

using Constants = std::map<std::string, std::string>;

bool is_packed(const fs::path& path);
bool has_data(const fs::path& folder);
// Whether it holds a file that only a package has.
bool has_package_marker(const fs::path& folder);

// A folder's entries in byte order, without those that the format ignores.
std::vector<fs::path> entries_of(const fs::path& folder);
// Every file in the folder and its subfolders. Given a file, just that file.
std::vector<fs::path> files_within(const fs::path& path);
std::string read_text(const fs::path& file);

class PackageFiles {
 public:
  static constexpr std::size_t kMaxEntries = 400'000;
  static constexpr int kMaxDepth = 24;
  static constexpr Bytes kMaxUnpacked = gibibytes(8);

  // Throws InputError if it has no tests' folder, or a link in a part that is used leads outside.
  explicit PackageFiles(const fs::path& given);

  const fs::path& root() const { return root_; }  // absolute
  // A path or a message, with the package named as the user knows it.
  std::string shown(const std::string& text) const;
  void warn(const fs::path& about, const std::string& message) const;
  [[noreturn]] void fail(const fs::path& about, const std::string& message) const;

  // A missing file reads as an empty one.
  Yaml yaml(const fs::path& file, const Constants& constants = {}) const;

  // A path in a temporary folder, which lives as long as `storage` is held.
  fs::path scratch(const fs::path& name);
  std::shared_ptr<const TempFolder> storage() const { return storage_; }

 private:
  void unzip(const fs::path& zip);
  void require_inside(const fs::path& path, int depth, std::size_t& count) const;

  fs::path root_;
  std::string name_;
  std::shared_ptr<const TempFolder> storage_;
};

}  // namespace grader::problem::kattis
