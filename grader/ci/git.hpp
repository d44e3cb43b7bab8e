// Reading a git repository through plumbing that runs no filter, hook, monitor or transport,
// whatever the repository's own settings say. Paths are from its root.
#pragma once

#include <functional>
#include <map>
#include <optional>

#include "base/files.hpp"
#include "base/process.hpp"

namespace grader::ci {

struct GitBlob {
  std::string id{};
  std::uint64_t size = 0;
  bool is_link = false;
};

class Git {
 public:
  // The repository around `folder`. If there is none to be read, `why_not` gets git's words.
  static std::optional<Git> around(const fs::path& folder, std::string& why_not);

  // Puts the newest files at `url` in `folder`, which is new or from an earlier call. Runs no hook
  // and no filter, and fetches no submodule. Throws InputError.
  static void download(const std::string& url, const fs::path& folder);

  const fs::path& root() const { return root_; }
  // Tracked, or untracked and not ignored. Some may be gone from the disk.
  Strings working_files() const;

  struct Fork {
    std::string tip, base;  // both empty for HEAD before the first commit
  };
  // The commit that `revision` names, and where HEAD left it. Throws InputError with the remedy.
  Fork fork_from(const std::string& revision) const;
  std::map<std::string, GitBlob> files_at(const std::string& commit) const;
  // From the new name to the old one, up to HEAD.
  std::map<std::string, std::string> renames_since(const std::string& commit) const;

  Strings ids_of(const Strings& files) const;  // of their bytes as they are on the disk
  void read(const std::vector<GitBlob>& blobs,
            const std::function<void(std::size_t, std::string_view)>& take) const;

 private:
  Git(fs::path program, fs::path root) : program_(std::move(program)), root_(std::move(root)) {}

  // `input` must fit a socket's buffer.
  ToolReply ask(const Strings& words, std::string_view input = {}, bool with_errors = false) const;
  std::string require(const Strings& words, std::string_view input = {}) const;
  std::string commit_named(const std::string& revision) const;

  fs::path program_, root_;
  std::string protocols_ = "none";
};

}  // namespace grader::ci
