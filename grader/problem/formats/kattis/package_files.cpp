#include "problem/formats/kattis/package_files.hpp"

#include <algorithm>

#include <fmt/format.h>
#include "base/archive/unpack.hpp"
#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/warning.hpp"
#include "problem/formats/test_folder.hpp"
#include "problem/inclusion.hpp"

namespace grader::problem::kattis {

bool is_packed(const fs::path& path) {
  return is_file(path) && contains({".zip", ".kpp"}, lower(path.extension().native()));
}

bool has_data(const fs::path& folder) {
  return is_folder(folder / "data/secret") || is_folder(folder / "data/sample");
}

bool has_package_marker(const fs::path& folder) {
  return is_file(folder / "problem.yaml") || is_file(folder / "domjudge-problem.ini") ||
         is_file(folder / ".timelimit");
}

std::vector<fs::path> entries_of(const fs::path& folder) {
  if (!is_folder(folder)) return {};
  auto entries = list_folder(folder);
  std::erase_if(entries, [](const fs::path& entry) {
    return entry.filename().native().starts_with('-') || entry.filename() == "__pycache__";
  });
  std::sort(entries.begin(), entries.end());
  return entries;
}

std::vector<fs::path> files_within(const fs::path& path) {
  if (is_file(path)) return {path};
  std::vector<fs::path> files;
  for (const auto& entry : entries_of(path)) {
    const auto inner = files_within(entry);
    files.insert(files.end(), inner.begin(), inner.end());
  }
  return files;
}

std::string read_text(const fs::path& file) {
  auto text = decode_text(read_user_file(file, "file", engine::Source::kMaxFileSize).view());
  if (!text) throw InputError(file.string() + ": this is not a text file; save it as UTF-8");
  return std::move(*text);
}

PackageFiles::PackageFiles(const fs::path& given) : root_(real_path(given)), name_(given) {
  while (name_.size() > 1 && name_.ends_with('/')) name_.pop_back();
  if (is_packed(given)) unzip(given);
  if (!has_data(root_)) {
    std::size_t entries = 0;
    require_inside(root_, 0, entries);  // since the search follows links
    if (const auto unread = unread_rules_in(root_)) {
      fail(unread->file, unread->cause + ". Unpack the archive, and name the folder");
    }
    fail(root_,
         "this is no problem package: it has neither data/secret nor data/sample. If it holds "
         "loose tests or several packages, unpack it and name one folder");
  }
  std::size_t count = 0;
  for (const char* part : {"problem.yaml", "domjudge-problem.ini", ".timelimit", "data", "include",
                           "submissions", "input_validators", "input_format_validators",
                           "output_validator", "output_validators", "saved"}) {
    require_inside(root_ / part, 0, count);
  }
}

void PackageFiles::unzip(const fs::path& zip) {
  // Use the zip's name, because a compiler's message about a validator shows this path.
  root_ = scratch("unpacked" / zip.filename());
  UnpackBudget budget{ProblemSpec::kMaxTestSize, kMaxUnpacked, kMaxEntries};
  const auto entries = unpack(zip, name_, root_, budget).entries;
  for (const auto& entry : entries) {
    if (entry.name.starts_with("__MACOSX/")) continue;
    const auto place = root_ / entry.name;
    if (!entry.link.empty()) {
      // The path must not pass through an earlier link, or leave the package by "..".
      const auto folder = place.parent_path();
      std::error_code error;
      const bool plain = real_path(folder).native() == folder.native() && is_within(folder, root_);
      if (plain) fs::create_directories(folder, error);
      if (plain && !error) fs::create_symlink(entry.link, place, error);
      if (plain && !error) continue;
    }
    if (!entry.refusal.empty() || (!entry.is_folder && entry.file != place)) {
      throw InputError(fmt::format("{}: {} cannot be unpacked: {}; pack it again", name_,
                                   quote(entry.name, 200),
                                   entry.refusal.empty() ? "its name is taken" : entry.refusal));
    }
  }
  fs::path folder = root_;
  while (!has_data(folder)) {
    auto inner = entries_of(folder);
    std::erase_if(inner,
                  [](const fs::path& each) { return !is_folder(each) || fs::is_symlink(each); });
    if (inner.size() != 1) return;
    folder = inner.front();
  }
  if (folder != root_) name_ += "/" + folder.filename().string();
  root_ = folder;
}

void PackageFiles::require_inside(const fs::path& path, int depth, std::size_t& count) const {
  if (++count > kMaxEntries || depth > kMaxDepth) {
    fail(path, fmt::format("the package has over {} files or {} levels of folders; look for a link "
                           "that leads back to its own folder",
                           kMaxEntries, kMaxDepth));
  }
  std::error_code error;
  if (fs::is_symlink(path, error)) {
    const auto target = fs::canonical(path, error);
    if (error || !is_within(target, root_)) {
      if (depth > 0 && error && path.filename().native().starts_with('.'))
        return;  // an editor's lock
      fail(path, "this link leads nowhere or out of the package; put a copy of the file here");
    }
  }
  if (fs::is_other(fs::status(path, error))) fail(path, "this is not a plain file; remove it");
  if (!is_folder(path)) return;
  for (fs::directory_iterator each(path, error); !error && each != fs::directory_iterator();
       each.increment(error)) {
    require_inside(each->path(), depth + 1, count);
  }
  if (error) fail(path, "the folder cannot be read: " + error.message());
}

std::string PackageFiles::shown(const std::string& text) const {
  return replace_all(text, root_.native(), name_);
}

void PackageFiles::warn(const fs::path& about, const std::string& message) const {
  grader::warn(fmt::format("{}: {}", shown(about), message));
}

void PackageFiles::fail(const fs::path& about, const std::string& message) const {
  throw InputError(printable(shown(about)) + ": " + message);
}

Yaml PackageFiles::yaml(const fs::path& file, const Constants& constants) const {
  return Yaml::parse(is_file(file) ? with_constants(read_text(file), constants) : "", shown(file));
}

fs::path PackageFiles::scratch(const fs::path& name) {
  if (!storage_) storage_ = std::make_shared<const TempFolder>();
  return real_path(storage_->path()) / name;
}

}  // namespace grader::problem::kattis
