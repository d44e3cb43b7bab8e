#include "base/temp_folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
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

// NAME is held by a lock on the file NAME.lock, since a folder's lock does not reach other NFS
// hosts. An earlier grader removes any `grader-tmp-` folder that is not itself locked, so the name
// differs.
constexpr std::string_view kLockSuffix = ".lock";
std::string own_prefix() { return fmt::format("grader-work-{}-", ::getuid()); }

void remove_with_lock_file(const fs::path& folder) {
  remove_folder(folder);
  if (!is_taken(folder)) ::unlink((folder.string() + std::string(kLockSuffix)).c_str());
}

void remove_abandoned(const fs::path& parent) {
  const Fd folder = open_folder(AT_FDCWD, parent.c_str());
  const auto prefix = own_prefix();
  for (const auto& name : names_in(folder)) {
    if (!name.starts_with(prefix) || !name.ends_with(kLockSuffix)) continue;
    const Fd lock(::openat(folder.get(), name.c_str(), O_RDWR | O_NOFOLLOW | O_CLOEXEC));
    struct stat status {};
    if (lock && ::fstat(lock.get(), &status) == 0 && status.st_uid == ::geteuid() &&
        ::flock(lock.get(), LOCK_EX | LOCK_NB) == 0) {
      remove_with_lock_file(parent / fs::path(name).stem());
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
  while (true) {
    std::string name = real_parent / (own_prefix() + "XXXXXX" + std::string(kLockSuffix));
    lock_ = Fd(::mkostemps(name.data(), kLockSuffix.size(), O_CLOEXEC));
    if (!lock_) throw_errno("make a folder in " + parent.string());
    while (::flock(lock_.get(), LOCK_EX) != 0 && errno == EINTR) {
    }
    // Until it was locked, another process could take the file for abandoned.
    if (!is_taken(name)) continue;
    path_ = fs::path(name).replace_extension();
    if (::mkdir(path_.c_str(), 0700) == 0) return;
    const int code = errno;
    ::unlink(name.c_str());
    errno = code;
    if (code != EEXIST) throw_errno("make a folder in " + parent.string());
  }
}

TempFolder::~TempFolder() { remove_with_lock_file(path_); }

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
