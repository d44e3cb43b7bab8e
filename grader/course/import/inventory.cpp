#include "course/import/inventory.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "course/import/archive_listing.hpp"
#include "course/import/course_names.hpp"
#include "course/import/disk_listing.hpp"
#include "submission/file_names.hpp"

namespace grader::course {
namespace {

constexpr UnpackBudget kClassBudget{mebibytes(512), mebibytes(8192), 500'000};
constexpr UnpackBudget kStudentBudget{mebibytes(32), mebibytes(256), 20'000};
constexpr int kDeepestArchive = 4;
constexpr const char* kLitterReason = "left by an editor, a build tool or the operating system";

// The number of parts before the first that is litter, if one is.
std::optional<std::size_t> litter_depth(const Item& item, const std::set<std::string>& venvs) {
  std::string folder;
  for (std::size_t i = 0; i < item.path.size(); ++i) {
    const auto& part = item.path[i];
    if (is_junk(part, !item.is_file_at(i))) return i;
    if (venvs.contains(folder) && contains({"bin", "scripts", "lib", "lib64"}, lower(part))) {
      return i;
    }
    folder += part + "/";
  }
  return std::nullopt;
}

class Inventory {
 public:
  Inventory(const engine::Languages& languages, fs::path work, std::string encoding)
      : languages_(languages), work_(std::move(work)), encoding_(std::move(encoding)) {}

  std::vector<Item> walk(const fs::path& folder, const std::vector<fs::path>& excluded) {
    auto listing = list_disk(folder, excluded, kClassBudget.entries, encoding_);
    note_assumed(listing.assumed_encoding, real_path(folder).filename());
    return std::move(listing.items);
  }

  // `name` is for warnings, and `shown` for errors.
  std::vector<Item> open(const fs::path& archive, const std::string& name, const std::string& shown,
                         UnpackBudget& budget) {
    const auto folder = work_ / std::to_string(++opened_);
    try {
      const auto unpacked = unpack(archive, shown, folder, budget, Placing::Flat, encoding_);
      note_assumed(unpacked.assumed_encoding, name);
      return list_unpacked(unpacked.entries);
    } catch (const InputError&) {
      std::error_code ignored;
      fs::remove_all(folder, ignored);
      throw;
    }
  }

  // `shared` is the budget of the student's archive that these came from, if they did.
  void add(std::vector<Item> items, const Item& parent, int depth, UnpackBudget* shared) {
    sift(items, depth > 0);
    const auto is_archive = [](const Item& item) {
      return item.refusal.empty() && !item.is_folder &&
             looks_like_archive(without_canvas_repeat(item.name));
    };
    const auto is_work = [&](const Item& item) { return item.is_source || is_archive(item); };
    const bool alone = std::count_if(items.begin(), items.end(), is_work) == 1;
    for (auto& item : items) {
      const bool nested = is_archive(item);
      if (depth > 0) item.name = parent.name + "/" + item.name;
      item.path.insert(item.path.begin(), parent.path.begin(), parent.path.end());
      item.is_twin = item.is_twin || parent.is_twin;
      if (nested) {
        // An archive with no other work beside it may hold the whole class.
        const bool whole_class = alone && depth == 0 && item.path.size() <= 2 &&
                                 !contains(item.name, "_assignsubmission_");
        auto own = whole_class ? kClassBudget : kStudentBudget;
        if (expand(item, depth + 1, shared != nullptr ? *shared : own, whole_class)) continue;
      }
      items_.push_back(std::move(item));
    }
  }

  std::vector<Item> finish(Strings& warnings) {
    for (auto& [encoding, places] : assumed_) {
      std::sort(places.begin(), places.end());
      warnings.push_back(assumption_note("the names in " + join(places, ", ") + " are", encoding));
    }
    std::stable_sort(items_.begin(), items_.end(),
                     [](const Item& a, const Item& b) { return a.name < b.name; });
    return std::move(items_);
  }

 private:
  void note_assumed(const std::string& encoding, const std::string& place) {
    if (!encoding.empty()) assumed_[encoding].push_back(printable(place));
  }

  bool expand(Item& archive, int depth, UnpackBudget& budget, bool whole_class) {
    if (depth > kDeepestArchive) {
      archive.refusal = fmt::format("archives are nested more than {} deep; pack the sources once",
                                    kDeepestArchive);
      return false;
    }
    std::vector<Item> inner;
    try {
      inner = open(archive.file, archive.name, "the archive", budget);
      if (inner.empty()) archive.refusal = "the archive is empty";
    } catch (const InputError& error) {
      archive.refusal = error.what();
    }
    if (inner.empty()) return false;
    add(std::move(inner), archive, depth, whole_class ? nullptr : &budget);
    return true;
  }

  // Splits the names, and refuses the litter.
  void sift(std::vector<Item>& items, bool ours) const {
    std::set<std::string> venvs;
    for (const auto& item : items) {
      if (item.name.ends_with("/pyvenv.cfg")) venvs.insert(submission::folder_part(item.name));
    }
    std::map<std::string, std::vector<Item>> litter;
    std::vector<Item> kept;
    for (auto& item : items) {
      item.path = split_at(item.name, '/');
      const auto unsound = std::find_if(item.path.begin(), item.path.end(), [](const auto& part) {
        return part.empty() || part == ".." || (part.size() == 2 && part[1] == ':');
      });
      if (!item.refusal.empty() && unsound != item.path.end()) {
        item.path.erase(unsound, item.path.end());
        item.is_folder = true;
      } else if (const auto depth = litter_depth(item, venvs)) {
        std::error_code ignored;
        if (ours && !item.file.empty()) fs::remove(item.file, ignored);
        item.path.resize(*depth + 1);
        auto& group = litter[join(item.path, "/")];
        item.path.pop_back();
        item.is_folder = true;
        item.refusal = kLitterReason;
        group.push_back(std::move(item));
        continue;
      }
      if (item.is_folder && item.refusal.empty()) item.refusal = "the folder is empty";
      item.is_source = !item.is_folder && languages_.of_file(item.path.back()) != nullptr;
      kept.push_back(std::move(item));
    }
    for (auto& [name, group] : litter) {
      if (group.size() > kMostLitterListed) {
        group.resize(1);
        group[0].name = name;
      }
      std::move(group.begin(), group.end(), std::back_inserter(kept));
    }
    items = std::move(kept);
  }

  const engine::Languages& languages_;
  fs::path work_;
  std::string encoding_;
  std::map<std::string, Strings> assumed_;  // the archives and folders, by encoding
  std::size_t opened_ = 0;
  std::vector<Item> items_;
};

}  // namespace

std::vector<Item> list_submissions(const fs::path& submissions, const engine::Languages& languages,
                                   const IntakeOptions& options, const fs::path& work,
                                   Strings& warnings) {
  Inventory inventory(languages, work / "unpacked", options.encoding);
  std::vector<Item> items;
  if (is_folder(submissions)) {
    auto excluded = options.excluded;
    excluded.push_back(work);
    items = inventory.walk(submissions, excluded);
  } else if (is_file(submissions) && !looks_like_archive(submissions) &&
             (options.language != nullptr || languages.of_file(submissions) != nullptr)) {
    items.push_back({.name = decode_file_name(submissions.filename().native(), options.encoding),
                     .file = real_path(submissions)});
  } else {
    auto budget = kClassBudget;
    items = inventory.open(submissions, submissions.filename(), submissions.string(), budget);
  }
  inventory.add(std::move(items), {}, 0, nullptr);
  return inventory.finish(warnings);
}

}  // namespace grader::course
