#include "base/temp_folder.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <cstdlib>

#include "base/error.hpp"
#include "base/folder_names.hpp"
#include "base/text.hpp"

namespace grader {
namespace {

// True when `name` is gone; otherwise it is a folder, which its owner may now enter and move.
bool unlink_or_unlock(const Fd& parent, const std::string& name) {
  if (::unlinkat(parent.get(), name.c_str(), 0) == 0) return true;
  if (errno == EISDIR) ::fchmodat(parent.get(), name.c_str(), 0700, 0);
  return false;
}

std::string own_prefix() { return fmt::format("grader-tmp-{}-", ::getuid()); }

void remove_abandoned(const fs::path& parent) {
  const Fd folder = open_folder(AT_FDCWD, parent.c_str());
  const auto prefix = own_prefix();
  for (const auto& name : names_in(folder)) {
    if (!name.starts_with(prefix)) continue;
    const Fd candidate = open_folder(folder.get(), name.c_str());
    struct stat status {};
    if (candidate && ::fstat(candidate.get(), &status) == 0 && status.st_uid == ::geteuid() &&
        ::flock(candidate.get(), LOCK_EX | LOCK_NB) == 0) {
      remove_folder(parent / name);
    }
  }
}

fs::path system_temp_folder() {
  const char* chosen = std::getenv("TMPDIR");
  return chosen != nullptr && is_folder(chosen) ? chosen : "/tmp";
}

}  // namespace

TempFolder::TempFolder() : TempFolder(system_temp_folder()) {}

TempFolder::TempFolder(const fs::path& parent) {
  const auto real_parent = real_path(parent);
  remove_abandoned(real_parent);
  // Until it is locked, another process may take the new folder for abandoned; then try again.
  do {
    std::string name = real_parent / (own_prefix() + "XXXXXX");
    if (::mkdtemp(name.data()) == nullptr) throw_errno("make a folder in " + parent.string());
    path_ = name;
    lock_ = open_folder(AT_FDCWD, name.c_str());
    ::flock(lock_.get(), LOCK_EX);
  } while (!is_folder(path_));
}

TempFolder::~TempFolder() { remove_folder(path_); }

bool empty_folder(const fs::path& folder) {
  const Fd top = open_folder(AT_FDCWD, folder.c_str());
  if (!top) return false;
  // Subfolders are hoisted to the top, so that depth costs neither stack nor descriptors.
  Strings pending = names_in(top);
  for (std::size_t hoisted = 0; !pending.empty();) {
    const std::string name = std::move(pending.back());
    pending.pop_back();
    if (unlink_or_unlock(top, name)) continue;
    const Fd inner = open_folder(top.get(), name.c_str());
    for (const auto& child : names_in(inner)) {
      if (unlink_or_unlock(inner, child)) continue;
      do {
        pending.push_back(fmt::format("hoisted-{}", hoisted++));
        if (::faccessat(top.get(), pending.back().c_str(), F_OK, AT_SYMLINK_NOFOLLOW) != 0) break;
        pending.pop_back();
      } while (true);
      if (::renameat(inner.get(), child.c_str(), top.get(), pending.back().c_str()) != 0) {
        return false;
      }
    }
    if (::unlinkat(top.get(), name.c_str(), AT_REMOVEDIR) != 0) return false;
  }
  return true;
}

void remove_folder(const fs::path& folder) {
  if (empty_folder(folder)) ::rmdir(folder.c_str());
}

}  // namespace grader
