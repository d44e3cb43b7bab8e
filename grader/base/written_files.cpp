#include "base/written_files.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/log.hpp"
#include "base/temp_folder.hpp"
#include "base/warning.hpp"

namespace grader {
namespace {

// After this line, each entry is a hash, a space, a name and a NUL.
constexpr std::string_view kRecordHeader = "grader files 1\n";
constexpr std::string_view kRecordHeaderStart = "grader files ";
constexpr const char* kUnknownHash = "?";

std::string record_entry(const fs::path& name, const std::string& hash) {
  return hash + ' ' + name.string() + '\0';
}

// Empty for anything but a plain file.
std::string hash_of_file(const fs::path& path) {
  const Fd file = open_own_file(path);
  return file ? sha256(file) : "";
}

void move_into_place(const fs::path& from, const fs::path& to) {
  make_private_folders(to.parent_path());
  std::error_code error;
  fs::rename(from, to, error);
  // One of the subfolders may be a link to another file system.
  if (error == std::errc::cross_device_link) {
    if (const auto bytes = read_own_file(from)) {
      replace_file(to, bytes->view(), Readers::Owner);
      fs::remove(from, error);
    }
  }
  errno = error.value();
  if (error) throw_errno("write " + to.string());
}

}  // namespace

WrittenFiles::WrittenFiles(fs::path folder)
    : folder_(std::move(folder)), drafts_(folder_ / ".grader-drafts") {
  read_record();
  remove_folder(drafts_);
}

WrittenFiles::~WrittenFiles() {
  remove_folder(drafts_);
  if (!kept_.empty()) warn(take_note());
  try {
    save_record();
  } catch (const JudgeError& error) {
    log::debug("{}", error.what());  // the longer record on disk is right too
  }
}

void WrittenFiles::read_record() {
  const auto bytes = read_own_file(folder_ / kRecord);
  auto rest = bytes ? bytes->view() : "";
  if (!rest.starts_with(kRecordHeaderStart)) return;
  if (!rest.starts_with(kRecordHeader)) {
    throw InputError((folder_ / kRecord).string() +
                     " was written by a later grader; upgrade this one, or choose another folder");
  }
  rest.remove_prefix(kRecordHeader.size());
  // An entry without its NUL was cut short by a kill.
  for (auto end = rest.find('\0'); end != std::string_view::npos; end = rest.find('\0')) {
    const auto entry = rest.substr(0, end);
    rest.remove_prefix(end + 1);
    const auto space = entry.find(' ');
    const fs::path name = entry.substr(space + 1);
    if (name.is_relative() && std::find(name.begin(), name.end(), "..") == name.end()) {
      hashes_[name].emplace(entry.substr(0, space));
    }
  }
}

void WrittenFiles::save_record() {
  std::string text(kRecordHeader);
  for (const auto& [name, hashes] : hashes_) {
    for (const auto& hash : hashes) text += record_entry(name, hash);
  }
  replace_file(folder_ / kRecord, text, Readers::Owner);
}

void WrittenFiles::record(const fs::path& name, const std::string& hash) {
  const auto file = folder_ / kRecord;
  if (!record_) {
    save_record();
    record_ = Fd(::open(file.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
    if (!record_) throw_errno("write " + file.string());
  }
  if (hashes_[name].insert(hash).second) {
    write_all(record_.get(), record_entry(name, hash), file.string());
  }
}

bool WrittenFiles::adopt_if_equal(const fs::path& name, const std::string& hash) {
  if (hash_of_file(folder_ / name) != hash) return false;
  record(name, hash);
  hashes_[name] = {hash};
  make_private(folder_ / name);
  return true;
}

bool WrittenFiles::keep_if_edited(const fs::path& name) {
  if (!is_taken(folder_ / name) || hashes_[name].contains(hash_of_file(folder_ / name))) {
    return false;
  }
  for (std::size_t number = 1; kept_folder_.empty(); ++number) {
    const auto folder = folder_ / kKept / std::to_string(number);
    if (!is_taken(folder)) kept_folder_ = folder;
  }
  move_into_place(folder_ / name, kept_folder_ / name);
  kept_.push_back(name);
  return true;
}

void WrittenFiles::install(const fs::path& name, const fs::path& draft, const std::string& hash) {
  make_private(draft);
  keep_if_edited(name);
  record(name, hash);
  move_into_place(draft, folder_ / name);
  hashes_[name] = {hash};
}

void WrittenFiles::write(const fs::path& name, std::string_view bytes) {
  if (adopt_if_equal(name, sha256(bytes))) return;
  write_with(name, [&](const fs::path& draft) { write_file(draft, bytes); });
}

void WrittenFiles::write_with(const fs::path& name,
                              const std::function<void(const fs::path&)>& make) {
  make_private_folders(drafts_);
  const auto draft = drafts_ / "draft";
  try {
    make(draft);
  } catch (const JudgeError& error) {
    throw JudgeError(replace_all(error.what(), draft.string(), (folder_ / name).string()));
  }
  if (const auto hash = hash_of_file(draft); !adopt_if_equal(name, hash))
    install(name, draft, hash);
}

Strings WrittenFiles::remove(const fs::path& name, const std::set<fs::path>& except) {
  Strings removed;
  for (auto each = hashes_.lower_bound(name);
       each != hashes_.end() && is_within(each->first, name);) {
    const fs::path& file = each->first;
    if (except.contains(file)) {
      ++each;
      continue;
    }
    if (is_taken(folder_ / file)) {
      if (!keep_if_edited(file) && ::unlink((folder_ / file).c_str()) != 0) {
        throw_errno("remove " + (folder_ / file).string());
      }
      removed.push_back(file);
    }
    auto parent = file.parent_path();
    while (!parent.empty() && ::rmdir((folder_ / parent).c_str()) == 0) {
      parent = parent.parent_path();
    }
    each = hashes_.erase(each);
  }
  return removed;
}

void WrittenFiles::claim(const fs::path& name, const std::function<bool(const fs::path&)>& wanted) {
  std::error_code ignored;
  const auto status = fs::symlink_status(folder_ / name, ignored);
  if (fs::is_directory(status)) {
    for (const auto& entry : list_folder(folder_ / name)) claim(name / entry.filename(), wanted);
  } else if (fs::is_regular_file(status) && wanted(name)) {
    hashes_[name].insert(kUnknownHash);
  }
}

std::string WrittenFiles::take_note() {
  constexpr std::size_t kMostNamed = 8;
  auto names = std::exchange(kept_, {});
  const auto count = names.size();
  if (count == 0) return {};

  return fmt::format(
      "kept a copy of {} in {}, since {} edited or not known to be the grader's own: {}",
      count_of(count, "file"), kept_folder_.string(), count == 1 ? "it was" : "they were",
      first_few(std::move(names), kMostNamed));
}

}  // namespace grader
