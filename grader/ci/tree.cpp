#include "ci/tree.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/interrupt.hpp"
#include "problem/spec.hpp"
#include "submission/file_names.hpp"

namespace grader::ci {
namespace {

bool is_lfs_pointer(std::string_view bytes) {
  return bytes.size() < 1024 && bytes.starts_with("version https://git-lfs.");
}

[[noreturn]] void refuse_large_tree(const fs::path& root) {
  throw InputError(fmt::format("{}: over the limit of {} files; check a smaller folder",
                               root.string(), Tree::kMaxFiles));
}

// Git would not check out an absolute path or one with "..", but a commit can hold one.
bool is_plain_path(const std::string& path) {
  return !path.starts_with('/') && !contains("/" + path + "/", "/../");
}

}  // namespace

bool is_under(std::string_view path, std::string_view place) {
  return path.starts_with(place) && (place.empty() || place.ends_with('/') ||
                                     path.size() == place.size() || path[place.size()] == '/');
}

Strings folders_up_from(const std::string& folder) {
  Strings folders{folder};
  while (!folders.back().empty())
    folders.push_back(submission::folder_part(folders.back().substr(0, folders.back().size() - 1)));
  return folders;
}

bool is_checkout_of(std::string_view stored, const fs::path& file) {
  const auto bytes = real_path(file) == file ? read_own_file(file) : std::nullopt;
  if (!bytes) return false;
  if (is_lfs_pointer(stored)) return contains(stored, "oid sha256:" + sha256(bytes->view()));
  return bytes->view().size() <= 2 * stored.size() &&
         replace_all(bytes->view(), "\r\n", "\n") == stored;
}

Strings files_on_disk(const fs::path& root) {
  Strings paths;
  std::error_code error;
  for (fs::recursive_directory_iterator each(root, fs::directory_options::skip_permission_denied,
                                             error);
       !error && each != fs::recursive_directory_iterator(); each.increment(error)) {
    throw_if_interrupted();
    std::error_code ignored;
    if (!fs::is_directory(each->symlink_status(ignored))) {
      paths.push_back(each->path().lexically_relative(root));
    } else if (is_junk(each->path().filename(), true)) {
      each.disable_recursion_pending();
    }
    if (paths.size() > Tree::kMaxFiles) refuse_large_tree(root);
  }
  if (error) throw InputError(root.string() + " cannot be read: " + error.message());
  return paths;
}

Tree::Tree(fs::path root, const Strings& paths) : root_(std::move(root)) {
  std::map<std::string, std::string> targets;
  std::map<std::string, bool> plain_folders;
  for (const auto& path : paths) {
    const auto file = root_ / path;
    // Git still lists a file whose folder has become a link.
    const auto [plain, is_new] = plain_folders.try_emplace(submission::folder_part(path));
    if (is_new) plain->second = real_path(file.parent_path()) == file.parent_path();
    if (!plain->second) continue;
    std::error_code error;
    const auto status = fs::symlink_status(file, error);
    if (fs::is_regular_file(status)) files_[path] = {path};
    if (fs::is_symlink(status)) targets[path] = fs::read_symlink(file, error);
  }
  add_links(targets);
}

Tree::Tree(const Git& git, const std::string& commit) : root_(git.root()), git_(&git) {
  Strings links;
  std::vector<GitBlob> blobs;
  for (const auto& [path, blob] : git.files_at(commit)) {
    if (!is_plain_path(path)) continue;
    if (blob.is_link) {
      links.push_back(path);
      blobs.push_back(blob);
    } else {
      files_[path] = {path, blob};
    }
  }
  std::map<std::string, std::string> targets;
  git.read(blobs, [&](std::size_t i, std::string_view target) { targets[links[i]] = target; });
  add_links(targets);
}

void Tree::require_room() const {
  if (files_.size() > kMaxFiles) refuse_large_tree(root_);
}

void Tree::add_links(const std::map<std::string, std::string>& targets) {
  constexpr int kLongestChain = 4;
  auto open = targets;
  for (int round = 0; round < kLongestChain; ++round) {
    std::erase_if(open, [&](const auto& link) {
      const auto place = (root_ / link.first).parent_path() / link.second;
      std::string target = place.lexically_normal().lexically_relative(root_);
      if (target.ends_with('/')) target.pop_back();
      if (target.empty() || is_under(link.first, target)) return false;
      const auto found = under(target);
      for (const auto& path : found) files_[link.first + path.substr(target.size())] = files_[path];
      require_room();
      return !found.empty();
    });
  }
  for (const auto& link : open) files_[link.first] = {};
  require_room();
}

Strings Tree::under(const std::string& place) const {
  if (has(place)) return {place};
  const auto start = place.empty() || place.ends_with('/') ? place : place + "/";
  Strings paths;
  for (auto each = files_.lower_bound(start);
       each != files_.end() && each->first.starts_with(start); ++each) {
    paths.push_back(each->first);
  }
  return paths;
}

fs::path Tree::fetch(const std::string& place) {
  auto paths = under(place);
  std::erase_if(paths, [&](const std::string& path) {  // an editor's lock is a link to nowhere
    return files_.at(path).origin.empty() && is_junk(fs::path(path).filename(), false);
  });
  fetch_files(paths);
  return copy_ / place;
}

fs::path Tree::readable(const std::string& place) {
  if (git_ != nullptr) return fetch(place);
  return root_ / (has(place) ? files_.at(place).origin : place);
}

void Tree::fetch_files(const Strings& paths) {
  Strings wanted;
  std::vector<GitBlob> blobs;
  for (const auto& path : paths) {
    if (fetched_.contains(path)) continue;
    const File& file = files_.at(path);
    if (file.origin.empty()) {
      throw InputError(
          path + ": this link leads nowhere or out of the repository; put a copy of the file here");
    }
    if (file.blob.size > problem::ProblemSpec::kMaxTestSize.count) {
      throw JudgeError(path + " is over the limit of " +
                       to_string(problem::ProblemSpec::kMaxTestSize));
    }
    wanted.push_back(path);
    blobs.push_back(file.blob);
  }
  const auto from_disk = [&](const std::string& path) {
    throw_if_interrupted();
    const auto origin = root_ / files_.at(path).origin;
    make_folders((copy_ / path).parent_path());
    std::error_code error;
    fs::copy_file(origin, copy_ / path, error);
    if (error == std::errc::permission_denied) {
      throw InputError(path + " cannot be read; check its permissions");
    }
    if (error) throw JudgeError("cannot copy " + path + " under TMPDIR: " + error.message());
    fetched_.insert(path);
  };
  if (git_ == nullptr) {
    for (const auto& path : wanted) from_disk(path);
    return;
  }
  git_->read(blobs, [&](std::size_t i, std::string_view bytes) {
    const auto& path = wanted[i];
    if (!is_lfs_pointer(bytes)) {
      write_file(copy_ / path, bytes);
      fetched_.insert(path);
    } else if (is_checkout_of(bytes, root_ / files_.at(path).origin)) {
      from_disk(path);
    } else {
      throw JudgeError(path +
                       " is kept by Git LFS, and its base version is not in the working tree; run "
                       "`git lfs pull`, or check a change to it without --since");
    }
  });
}

std::string Tree::shown(std::string_view text) const {
  return replace_all(text, copy_.native() + "/", "");
}

}  // namespace grader::ci
