#include "course/out_folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>

#include <array>
#include <set>

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "base/written_files.hpp"

namespace grader::course {
namespace {

constexpr std::array kReplacedNames{
    OutFolder::kGradebook, OutFolder::kReport,  OutFolder::kFeedback, OutFolder::kFeedbackZip,
    OutFolder::kChallenge, OutFolder::kSources, OutFolder::kUpload};

Strings own_names() {
  Strings names{OutFolder::kStore, OutFolder::kAdjustments, OutFolder::kShards, OutFolder::kSlurm,
                WrittenFiles::kKept};
  names.insert(names.end(), kReplacedNames.begin(), kReplacedNames.end());
  return names;
}

bool is_out_folder(const fs::path& folder) {
  return is_file(folder / OutFolder::kLock) || is_file(folder / OutFolder::kStore);
}

// A file in `folder` that may be a student's. Beside our results only a source counts, since a
// teacher may keep notes there.
std::optional<fs::path> students_file_in(const fs::path& folder, const engine::Languages& languages,
                                         bool is_ours) {
  const bool has_results = is_out_folder(folder);
  for (const auto& entry : list_folder(folder)) {
    if ((has_results && contains(own_names(), entry.filename().native())) ||
        entry.filename() == OutFolder::kAdjustments) {
      continue;
    }
    std::error_code ignored;
    if (fs::is_directory(fs::symlink_status(entry, ignored))) {
      if (auto found = students_file_in(entry, languages, is_ours || has_results)) return found;
    } else if (languages.of_file(entry) != nullptr ||
               (!is_ours && !has_results && !fs::is_empty(entry, ignored))) {
      return entry;
    }
  }
  return std::nullopt;
}

// An earlier grader kept no record of its files, so they are known by their names. Nobody can tell
// whether they were edited, so each is kept when it is replaced or removed.
void claim_unrecorded_files(const fs::path& folder) {
  WrittenFiles files(folder);
  files.claim(OutFolder::kFeedbackZip, [](const fs::path& /*unused*/) { return true; });
  files.claim(OutFolder::kFeedback, [&](const fs::path& name) {
    const auto page = read_own_file(folder / name);
    return page && contains(page->view().substr(0, 512), R"(content="grader feedback")");
  });
  files.claim(OutFolder::kChallenge, [](const fs::path& name) {
    return name.filename().native().starts_with("challenge-");
  });
  files.claim(OutFolder::kSources, [](const fs::path& name) {
    return std::distance(name.begin(), name.end()) >= 4;  // sources/PROBLEM/STUDENT/FILE
  });
}

}  // namespace

void OutFolder::require_safe_out_folder(const fs::path& folder,
                                        const std::vector<fs::path>& inputs) {
  const auto real = real_path(folder);
  const bool is_ours = is_out_folder(folder);
  for (const char* name : kReplacedNames) {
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

void OutFolder::require_no_students(const fs::path& folder, const fs::path& submissions,
                                    const Intake& intake, const engine::Languages& languages) {
  const auto real = real_path(folder);
  const auto top = real_path(submissions);
  if (!is_within(real, top)) return;
  const auto refuse = [&](const std::string& why) {
    throw InputError(fmt::format("--out {} {}; choose a folder outside {}", folder.string(), why,
                                 submissions.string()));
  };
  if (const auto file = is_folder(real) ? students_file_in(real, languages, false) : std::nullopt) {
    refuse("looks like a student's folder, since it holds " +
           file->lexically_relative(real).string());
  }
  for (auto above = real.parent_path(); above != top && is_within(above, top);
       above = above.parent_path()) {
    std::set<std::size_t> students;
    for (const auto& submission : intake.submissions) {
      if (is_within(top / submission.file, above)) students.insert(submission.student);
    }
    if (students.size() == 1) {
      refuse("is in the folder of the student " + intake.students[*students.begin()].name);
    }
  }
}

std::vector<fs::path> OutFolder::with_relatives(const fs::path& folder) {
  std::vector<fs::path> folders{folder};
  const auto add_if_ours = [&](const fs::path& other) {
    if (is_file(other / kLock)) folders.push_back(other);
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
  try {
    make_private_folders(folder);
    lock_ = Fd(::open((folder / kLock).c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666));
    if (!lock_) throw_errno("write in it");
  } catch (const JudgeError& error) {
    throw InputError(fmt::format("--out {}: {}; choose a folder that you can write to",
                                 folder.string(), error.what()));
  }
  for (bool told = false; ::flock(lock_.get(), LOCK_EX | LOCK_NB) != 0; told = true) {
    if (errno != EWOULDBLOCK) throw_errno("lock " + folder.string());
    if (!told) on_wait();
    wait_readable(-1, std::chrono::milliseconds(100));
  }
  for (const auto& name : own_names()) make_private(folder / name);
  if (is_taken(folder / WrittenFiles::kRecord)) {
    const WrittenFiles refuses_a_later_format(folder);
  } else {
    claim_unrecorded_files(folder);
  }
}

}  // namespace grader::course
