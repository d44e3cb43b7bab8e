// Lists a repository's files, on the disk or at a commit, and makes a private copy of those in use.
#pragma once

#include <set>

#include "base/temp_folder.hpp"
#include "ci/git.hpp"

namespace grader::ci {

// Whether `path` is `place` or lies below it. An empty `place` holds everything.
bool is_under(std::string_view path, std::string_view place);

// "a/b/", "a/" and "" for "a/b/".
Strings folders_up_from(const std::string& folder);

// The copy holds no links. A link within the tree is replaced by its target; others are not read.
class Tree {
 public:
  static constexpr std::size_t kMaxFiles = 1'000'000;

  struct File {
    std::string origin{};  // the path that holds its bytes; empty for a link that leads out
    GitBlob blob{};        // at a commit
  };

  Tree(fs::path root, const Strings& paths);
  Tree(const Git& git, const std::string& commit);  // `git` must outlive it

  const fs::path& root() const { return root_; }
  const std::map<std::string, File>& files() const { return files_; }
  bool has(const std::string& path) const { return files_.contains(path); }
  Strings under(const std::string& place) const;

  const fs::path& copy() const { return copy_; }
  // Copies a file or a folder, and returns where. Throws InputError for a link that leads out.
  fs::path fetch(const std::string& place);
  void fetch_files(const Strings& paths);
  // Where a file or a folder can be read: in place, or at a commit in the copy.
  fs::path readable(const std::string& place);
  // With the repository's paths in place of the copy's.
  std::string shown(std::string_view text) const;

 private:
  void add_links(const std::map<std::string, std::string>& targets);
  void require_room() const;

  fs::path root_;
  const Git* git_ = nullptr;
  std::map<std::string, File> files_;
  TempFolder storage_;
  fs::path copy_ = real_path(storage_.path()) / "tree";
  std::set<std::string> fetched_;
};

// The files below a folder that git does not list. Skips links, and folders that tools create.
Strings files_on_disk(const fs::path& root);

// Whether git would check out `stored` as that file: with CRLF, or as what an LFS pointer names.
bool is_checkout_of(std::string_view stored, const fs::path& file);

}  // namespace grader::ci
