#include "course/import/archive_listing.hpp"

#include <algorithm>
#include <set>

#include "course/import/taken_names.hpp"

namespace grader::course {
namespace {

// One folder on an entry's path.
struct SpeltFolder {
  std::string_view parent;  // the path above it, as the archive spells that
  std::string_view name, spelling;
};

std::vector<SpeltFolder> folders_above(const UnpackedEntry& entry) {
  constexpr std::size_t kMostFolders = 64;  // a deeper entry has been refused
  const std::string_view name = entry.name;
  const std::string_view spelt = entry.spelling.empty() ? entry.name : entry.spelling;
  std::vector<SpeltFolder> folders;
  for (std::size_t at = 0, spelt_at = 0;
       at < name.size() && spelt_at < spelt.size() && folders.size() < kMostFolders;) {
    const auto end = std::min(name.find('/', at), name.size());
    const auto spelt_end = std::min(spelt.find('/', spelt_at), spelt.size());
    if (end == name.size() && !entry.is_folder) break;
    folders.push_back({spelt.substr(0, spelt_at), name.substr(at, end - at),
                       spelt.substr(spelt_at, spelt_end - spelt_at)});
    at = end + 1;
    spelt_at = spelt_end + 1;
  }
  return folders;
}

// The entries' names, with a number on each folder that only its spelling tells from an earlier one
// beside it. A spelling gets one number throughout, as in the folder of each problem.
Strings with_twin_folders_apart(const std::vector<UnpackedEntry>& entries) {
  TakenNames taken;
  std::map<std::pair<std::string_view, std::string_view>, std::set<std::string_view>> spellings;
  for (const auto& entry : entries) {
    for (const auto& [parent, name, spelling] : folders_above(entry)) {
      taken.add(std::string(name));
      // A folder's own entry may be spelt otherwise than its files are.
      if (!entry.is_folder) spellings[{parent, name}].insert(spelling);
    }
  }
  std::map<std::string_view, std::map<std::string_view, std::string>>
      given;  // by name and spelling
  Strings names;
  names.reserve(entries.size());
  for (const auto& entry : entries) {
    auto parts = split_at(entry.name, '/');
    auto next = parts.begin();
    for (const auto& [parent, name, spelling] : folders_above(entry)) {
      auto& part = *next++;
      const auto& rivals = spellings[{parent, name}];
      if (rivals.size() < 2 || !rivals.contains(spelling)) continue;
      auto& known = given[name];
      const auto [place, is_new] = known.try_emplace(spelling, part);
      if (is_new && known.size() > 1) place->second = taken.twin_of(part, true);
      part = place->second;
    }
    names.push_back(join(parts, "/"));
  }
  return names;
}

// The end of the last folder in `name` that could be spelt in two ways; 0 if there is none.
std::size_t respellable_folder(const std::string& name) {
  const auto folder = submission::folder_part(name);
  const auto last = std::find_if(folder.rbegin(), folder.rend(), [](char c) { return c & 0x80; });
  return last == folder.rend() ? 0 : folder.find('/', folder.rend() - last);
}

}  // namespace

// Where the format hides the spelling, two such folders show as one whose entry, or one of whose
// files, comes twice. What follows in it belongs to the second.
std::vector<Item> list_unpacked(const std::vector<UnpackedEntry>& entries) {
  const auto names = with_twin_folders_apart(entries);
  TakenNames taken;
  for (const auto& name : names) taken.add(name);
  std::set<std::string> seen;
  std::string original;
  std::string twin;
  std::vector<Item> items;
  items.reserve(entries.size());
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const auto& entry = entries[i];
    const auto full = names[i] + (entry.is_folder ? "/" : "");
    const auto placed = [&] {
      const bool within = !original.empty() && full.starts_with(original + "/");
      return within ? twin + full.substr(original.size()) : full;
    };
    auto name = placed();
    if (seen.contains(name)) {
      const auto end = respellable_folder(full);
      const bool own_spelling = std::any_of(full.begin() + static_cast<std::ptrdiff_t>(end),
                                            full.end(), [](char c) { return c & 0x80; });
      if (end > 0 && !own_spelling && (!entry.is_folder || end + 1 == full.size())) {
        original = full.substr(0, end);
        twin = taken.twin_of(original, true);
        name = placed();
      } else if (!entry.is_folder) {
        name = taken.twin_of(name, false);
      }
    }
    if (!seen.insert(name).second && entry.is_folder) continue;
    const bool is_twin = name != full || names[i] != entry.name;
    if (entry.is_folder) name.pop_back();
    items.push_back({.name = std::move(name),
                     .file = entry.file,
                     .refusal = entry.refusal,
                     .is_folder = entry.is_folder,
                     .is_twin = is_twin});
  }
  // Only an empty folder needs an item of its own.
  std::erase_if(items, [&](const Item& item) {
    if (!item.is_folder) return false;
    const auto next = seen.upper_bound(item.name + "/");
    return next != seen.end() && next->starts_with(item.name + "/");
  });
  return items;
}

}  // namespace grader::course
