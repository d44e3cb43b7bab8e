#include "course/import/disk_listing.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <set>
#include <utility>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/folder_names.hpp"
#include "base/interrupt.hpp"
#include "course/import/taken_names.hpp"
#include "submission/file_names.hpp"

namespace grader::course {
namespace {

constexpr std::size_t kDeepestFolder = 64;

class DiskWalk {
 public:
  DiskWalk(const fs::path& top, const std::vector<fs::path>& excluded, std::size_t most,
           const std::string& encoding)
      : top_(top), most_(most), encoding_{encoding} {
    for (const auto& path : excluded) excluded_.insert(real_path(path));
  }

  DiskListing run() {
    const auto real = real_path(top_);
    const Fd folder = open_folder(AT_FDCWD, real.c_str());
    if (!folder) {
      throw InputError(fmt::format("{}: cannot list the folder: {}; check its permissions",
                                   top_.string(), errno_text()));
    }
    enter(folder, {.file = real}, 0, std::string::npos);
    return {std::move(items_), encoding_.is_assumed ? encoding_.name : ""};
  }

 private:
  void choose_encoding_of_names() {
    Strings names;
    std::error_code error;
    fs::recursive_directory_iterator entry(top_, fs::directory_options::skip_permission_denied,
                                           error);
    for (std::size_t i = 0; i < most_ && !error && entry != fs::end(entry);
         ++i, entry.increment(error))
      names.push_back(entry->path().filename());
    if (auto chosen = choose_encoding({names.begin(), names.end()}, encoding_);
        !chosen.name.empty())
      encoding_ = std::move(chosen);
  }

  // `stop` is the count of items at which enough of a litter folder has been seen.
  void enter(const Fd& folder, const Item& parent, std::size_t depth, std::size_t stop) {
    throw_if_interrupted();
    // Of two spellings of a name, the composed one keeps it.
    std::vector<std::tuple<std::string, bool, std::string>> names;
    for (const auto& raw : names_in(folder)) {
      if (!is_utf8(raw) && !std::exchange(is_encoding_chosen_, true)) choose_encoding_of_names();
      const auto name = decode_file_name(raw, encoding_.name);
      names.emplace_back(name, name != raw, raw);
    }
    std::sort(names.begin(), names.end());
    TakenNames taken;
    for (const auto& entry : names) taken.add(std::get<0>(entry));
    for (std::size_t i = 0; i < names.size() && items_.size() < stop; ++i) {
      auto [name, respelt, raw] = names[i];
      Item item{.file = parent.file / raw, .is_twin = parent.is_twin};
      if (excluded_.contains(item.file)) continue;
      struct stat status {};
      const bool known = ::fstatat(folder.get(), raw.c_str(), &status, AT_SYMLINK_NOFOLLOW) == 0;
      if (!known) item.refusal = unreadable();
      item.is_folder = S_ISDIR(status.st_mode);
      if (i > 0 && name == std::get<0>(names[i - 1])) {
        name = taken.twin_of(name, item.is_folder);
        item.is_twin = true;
      }
      item.name = depth == 0 ? name : parent.name + "/" + name;
      if (item.is_folder && is_junk(name, true) && stop == std::string::npos) {
        descend(folder, std::move(item), depth, items_.size() + kMostLitterListed + 1);
      } else if (item.is_folder) {
        descend(folder, std::move(item), depth, stop);
      } else {
        if (known) item.refusal = fault_of(item.file, status);
        add(std::move(item));
      }
    }
  }

  void descend(const Fd& parent, Item item, std::size_t depth, std::size_t stop) {
    const auto before = items_.size();
    if (depth >= kDeepestFolder) {
      item.refusal = fmt::format("it is more than {} folders deep", kDeepestFolder);
    } else if (const Fd folder = open_folder(parent.get(), item.file.filename().c_str())) {
      enter(folder, item, depth + 1, stop);
    } else {
      item.refusal = unreadable();
    }
    if (items_.size() == before) add(std::move(item));
  }

  static std::string unreadable() {
    return "it cannot be read: " + errno_text() + "; check its permissions";
  }

  static std::string fault_of(const fs::path& file, const struct stat& status) {
    if (S_ISLNK(status.st_mode)) return "it is a link; put the file itself in its place";
    if (!S_ISREG(status.st_mode)) return "it is a device or a pipe, not a file";
    return ::access(file.c_str(), R_OK) == 0 ? "" : unreadable();
  }

  void add(Item item) {
    if (items_.size() == most_) {
      throw InputError(
          fmt::format("{} holds more than the {} files allowed; split it", top_.string(), most_));
    }
    items_.push_back(std::move(item));
  }

  fs::path top_;
  std::size_t most_;
  Encoding encoding_;
  bool is_encoding_chosen_ = false;
  std::set<fs::path> excluded_;
  std::vector<Item> items_;
};

}  // namespace

DiskListing list_disk(const fs::path& folder, const std::vector<fs::path>& excluded,
                      std::size_t most, const std::string& encoding) {
  return DiskWalk(folder, excluded, most, encoding).run();
}

}  // namespace grader::course
