#include "problem/formats/package_files.hpp"

#include <algorithm>

#include <fmt/format.h>
#include "base/archive/unpack.hpp"
#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/pattern.hpp"
#include "base/warning.hpp"
#include "problem/inclusion.hpp"
#include "submission/load.hpp"

namespace grader::problem {

bool is_packed(const fs::path& path) {
  return is_file(path) && contains({".zip", ".kpp"}, lower(path.extension().native()));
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

bool has_key(const fs::path& file, const std::string& keys) {
  if (!is_file(file) || fs::file_size(file) > Yaml::kMaxSize.count) return false;
  const auto bytes = read_user_file(file, "file", Yaml::kMaxSize);
  // As text, since these files are in several syntaxes, and need not be valid.
  const Pattern key("(^|[{,] *)[\"']?(" + keys + ")[\"']?( *[:=]| +[0-9])");
  return key.find(decode_text(bytes.view()).value_or(std::string(bytes.view()))).has_value();
}

std::size_t preference_of(const fs::path& source) {
  const Strings order = {".cpp", ".cc", ".cxx", ".c", ".java", ".py", ".py3"};
  const auto found = std::ranges::find(order, source.extension().native());
  return found == order.end() ? kUnknownLanguage : found - order.begin();
}

fs::path nearest_holding(const fs::path& folder, const fs::path& name) {
  for (auto above = folder; above.has_relative_path();) {
    above = above.parent_path();
    if (is_file(above / name)) return above;
  }
  return {};
}

PackageFiles::PackageFiles(const fs::path& given,
                           const std::function<bool(const fs::path&)>& is_root)
    : root_(real_path(given)), name_(given), is_packed_(is_packed(given)) {
  while (name_.size() > 1 && name_.ends_with('/')) name_.pop_back();
  if (!is_packed_) return;
  unzip(given);
  fs::path folder = root_;
  while (!is_root(folder)) {
    auto inner = entries_of(folder);
    std::erase_if(inner,
                  [](const fs::path& each) { return !is_folder(each) || fs::is_symlink(each); });
    if (inner.size() != 1) return;
    folder = inner.front();
  }
  if (folder != root_) name_ += "/" + folder.filename().string();
  root_ = folder;
}

fs::path PackageFiles::unpacked(const fs::path& archive) {
  auto folder = scratch("inner" / archive.filename());
  UnpackBudget budget{ProblemSpec::kMaxTestSize, kMaxUnpacked, kMaxEntries};
  for (const auto& entry : unpack(archive, shown(archive), folder, budget).entries) {
    if (!entry.refusal.empty())
      fail(archive,
           quote(entry.name, 200) + " cannot be unpacked: " + entry.refusal + "; pack it again");
  }
  return folder;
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
}

// A contest may keep its packages in folders by day and by division.
bool PackageFiles::is_shared(const fs::path& path, const fs::path& target) const {
  const auto contest = root_.parent_path().parent_path().parent_path();
  if (is_packed_ || !submission::is_in_fence(target, contest) || is_within(root_, target) ||
      (fs::is_symlink(path) && fs::read_symlink(path).is_absolute()))
    return false;
  if (is_folder(target)) return true;  // each of its files is asked about too
  const std::string extension = target.extension();
  if (extension != path.extension()) return false;
  if (contains({".in", ".ans"}, extension))
    return contains(target.native(), "/data/secret/") || contains(target.native(), "/data/sample/");
  return contains(
      {".h", ".hh", ".hpp", ".inc", ".c", ".cc", ".cpp", ".py", ".java", ".kt", ".ctd", ".viva"},
      extension);
}

fs::path PackageFiles::file(const fs::path& name, const std::string& place) const {
  auto path = (root_ / name).lexically_normal();
  if (!is_within(path, root_) || !is_file(path))
    fail(place, quote(name.native(), 200) + " is not in the package; add it, or fix the name");
  if (const auto target = real_path(path); !is_within(target, root_) && !is_shared(path, target))
    fail(path, "this link leads out of the package; put a copy of the file here");
  return path;
}

void PackageFiles::require_inside(const fs::path& part) const {
  std::size_t count = 0;
  require_inside(root_ / part, 0, false, count);
}

void PackageFiles::require_inside(const fs::path& path, int depth, bool is_outside,
                                  std::size_t& count) const {
  if (++count > kMaxEntries || depth > kMaxDepth) {
    fail(path, fmt::format("the package has over {} files or {} levels of folders; look for a link "
                           "that leads back to its own folder",
                           kMaxEntries, kMaxDepth));
  }
  std::error_code error;
  if (is_outside || fs::is_symlink(path, error)) {
    const auto target = fs::canonical(path, error);
    is_outside = !is_within(target, root_);
    if (error || (is_outside && !is_shared(path, target))) {
      if (depth > 0 && error && path.filename().native().starts_with('.'))
        return;  // an editor's lock
      fail(path, "this link leads nowhere or out of the package; put a copy of the file here");
    }
  }
  if (fs::is_other(fs::status(path, error))) fail(path, "this is not a plain file; remove it");
  if (!is_folder(path)) return;
  for (fs::directory_iterator each(path, error); !error && each != fs::directory_iterator();
       each.increment(error)) {
    require_inside(each->path(), depth + 1, is_outside, count);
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
  return Yaml::parse(is_file(file) ? with_constants(read_text(file), constants) : "", shown(file),
                     Yaml::RepeatedKeys::LastCounts);
}

fs::path PackageFiles::scratch(const fs::path& name) {
  if (!storage_) storage_ = std::make_shared<const TempFolder>();
  return real_path(storage_->path()) / name;
}

}  // namespace grader::problem
