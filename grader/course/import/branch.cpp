#include "course/import/branch.hpp"

#include <map>

#include "base/archive/unpack.hpp"
#include "course/import/name_kinds.hpp"
#include "engine/language/outline.hpp"
#include "submission/file_names.hpp"

namespace grader::course {

Branches branches_at(const Items& items, std::size_t depth) {
  std::map<std::pair<std::string, bool>, Items> groups;
  for (const Item* item : items) {
    if (depth < item->path.size()) {
      groups[{item->path[depth], item->is_file_at(depth)}].push_back(item);
    }
  }
  Branches branches;
  branches.reserve(groups.size());
  for (auto& [key, members] : groups) {
    const auto& [name, is_file] = key;
    auto parts = is_file || looks_like_archive(name) ? submission::split_extension(name)
                                                     : submission::NameParts{name, ""};
    branches.push_back({name, parts.stem, parts.extension, depth, is_file, std::move(members)});
  }
  return branches;
}

Branches branches_of(const Branch& branch) { return branches_at(branch.items, branch.depth + 1); }

bool BranchSense::names_nobody(const std::string& stem) const {
  const auto rest = problems_.without_problem(stem);
  return rest.empty() || is_impersonal_name(rest) || is_section_name(rest);
}

bool BranchSense::is_stray(const Branch& branch) const {
  if (branch.has_source() || looks_like_archive(branch.name)) return false;
  return names_nobody(branch.stem) ||
         (branch.is_file &&
          contains({".csv", ".tsv", ".xls", ".xlsx", ".json", ".yaml", ".yml", ".xml", ".html",
                    ".md", ".log", ".ini", ".in", ".out", ".ans", ".sqlite", ".sh", ".sln"},
                   lower(branch.extension)));
}

bool BranchSense::starts_program(const Item* item) const {
  return item->is_source && item->refusal.empty() &&
         engine::outline_file(item->file, *languages_.of_file(item->path.back())).has_main;
}

bool BranchSense::holds_program(const Branch& branch) const {
  return std::any_of(branch.items.begin(), branch.items.end(),
                     [&](const Item* item) { return starts_program(item); });
}

}  // namespace grader::course
