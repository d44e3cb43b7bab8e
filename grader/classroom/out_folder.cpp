#include "classroom/out_folder.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>

#include "base/error.hpp"
#include "base/interrupt.hpp"

namespace grader {
namespace {

// It stays when results.sqlite is moved away, and so marks the folder as ours.
constexpr const char* kLockFile = ".grader-lock";

}  // namespace

void OutFolder::require_harmless(const fs::path& folder, const std::vector<fs::path>& inputs) {
  const auto real = real_path(folder);
  const bool is_ours = is_file(folder / kLockFile) || is_file(folder / kStore);
  for (const char* name :
       {kGradebook, kReport, kFeedback, kFeedbackZip, kChallenge, kSources, kUpload}) {
    for (const auto& input : inputs) {
      if (real_path(input) != real && !is_within(real_path(input), real / name)) continue;
      throw InputError(fmt::format("--out {} would write over {}; choose a folder of its own",
                                   folder.string(), input.string()));
    }
    std::error_code ignored;
    if (!is_ours && fs::exists(folder / name, ignored)) {
      throw InputError(fmt::format(
          "--out {} already holds {}, which grading would replace; move it, or choose a new folder",
          folder.string(), name));
    }
  }
}

std::vector<fs::path> OutFolder::with_relatives(const fs::path& folder) {
  std::vector<fs::path> folders{folder};
  const auto add_if_ours = [&](const fs::path& other) {
    if (is_file(other / kLockFile)) folders.push_back(other);
  };
  const auto parent = real_path(folder / "..");
  std::error_code error;
  for (fs::directory_iterator each(parent, error), end; !error && each != end;
       each.increment(error)) {
    add_if_ours(each->path());
  }
  for (auto above = parent; above.has_relative_path(); above = above.parent_path())
    add_if_ours(above);
  return folders;
}

OutFolder::OutFolder(const fs::path& folder, const std::function<void()>& on_wait) {
  std::error_code error;
  fs::create_directories(folder, error);
  lock_ = Fd(::open((folder / kLockFile).c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666));
  if (!lock_) {
    throw InputError(fmt::format("--out {}: {}; choose a folder that you can write to",
                                 folder.string(), error ? error.message() : errno_text()));
  }
  for (bool told = false; ::flock(lock_.get(), LOCK_EX | LOCK_NB) != 0; told = true) {
    if (errno != EWOULDBLOCK) throw_errno("lock " + folder.string());
    if (!told) on_wait();
    wait_readable(-1, std::chrono::milliseconds(100));
  }
}

}  // namespace grader
