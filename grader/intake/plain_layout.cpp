#include "intake/plain_layout.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "archive/unpack.hpp"
#include "intake/file_names.hpp"
#include "intake/outline.hpp"

namespace grader {
namespace {

// A file, or a folder or an archive with all that it holds.
struct Branch {
  std::string name, stem, extension;
  std::size_t depth = 0;
  bool is_file = false;
  Items items{};

  bool has_source() const {
    return std::any_of(items.begin(), items.end(), [](const Item* one) { return one->is_source; });
  }
};
using Branches = std::vector<Branch>;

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
    auto parts = is_file || looks_like_archive(name) ? split_extension(name) : NameParts{name, ""};
    branches.push_back({name, parts.stem, parts.extension, depth, is_file, std::move(members)});
  }
  return branches;
}

Branches branches_of(const Branch& branch) { return branches_at(branch.items, branch.depth + 1); }

// "cs101", "COMP 2011-fall".
bool is_course_code(const std::string& name) {
  const auto words = words_of_name(name);
  return words.size() >= 2 && words[0].size() <= 4 && is_number(words[1]) &&
         (words[1].size() == 3 || words[1].size() == 4);
}

class PlainReader {
 public:
  PlainReader(std::string title, const ProblemNames& problems, const Languages& languages)
      : title_(std::move(title)), problems_(problems), languages_(languages) {}

  PlainLayout read(const Items& items) {
    auto level = branches_at(items, 0);
    while (const Branch* only = wrapper_in(level)) level = branches_of(*only);
    share_out(level);
    for (const Item* item : items) {
      if (!claimed_.contains(item)) layout_.claims.push_back({.item = item});
    }
    return std::move(layout_);
  }

 private:
  bool names_nobody(const std::string& stem) const {
    const auto rest = problems_.without_problem(stem);
    return rest.empty() || is_impersonal_name(rest) || is_section_name(rest);
  }

  bool is_stray(const Branch& branch) const {
    if (branch.has_source() || looks_like_archive(branch.name)) return false;
    return names_nobody(branch.stem) ||
           (branch.is_file &&
            contains({".csv", ".tsv", ".xls", ".xlsx", ".json", ".yaml", ".yml", ".xml", ".html",
                      ".md", ".log", ".ini", ".in", ".out", ".ans", ".sqlite", ".sh", ".sln"},
                     lower(branch.extension)));
  }

  // The names within a folder that could each be a student's.
  std::set<std::string> people_in(const Branch& folder) const {
    std::set<std::string> people;
    for (const auto& branch : branches_of(folder)) {
      if (!branch.has_source()) {
        if (!branch.is_file && !is_stray(branch) &&
            !contains({"bin", "build", "debug", "release", "obj", "out", "target"},
                      lower(branch.name))) {
          people.insert(branch.stem);
        }
      } else if (!names_nobody(branch.stem)) {
        if (branch.is_file ? starts_program(branch.items[0]) : holds_program(branch)) {
          // "a.cpp" and "b.cpp" are one person's files.
          if (!branch.is_file || branch.stem.size() > 1 || is_number(branch.stem)) {
            people.insert(problems_.without_problem(branch.stem));
          }
        }
      } else if (!branch.is_file) {
        people.merge(people_in(branch));
      }
    }
    return people;
  }

  bool starts_program(const Item* item) const {
    return item->is_source && item->refusal.empty() &&
           outline_file(item->file, *languages_.of_file(item->path.back())).has_main;
  }

  bool holds_program(const Branch& branch) const {
    return std::any_of(branch.items.begin(), branch.items.end(),
                       [&](const Item* item) { return starts_program(item); });
  }

  // The one folder of a level, unless it is the class's one student.
  const Branch* wrapper_in(const Branches& level) const {
    const Branch* only = nullptr;
    bool documents = false;
    for (const auto& branch : level) {
      if (is_stray(branch)) continue;
      if (branch.is_file && !branch.has_source() && !looks_like_archive(branch.name)) {
        documents = true;
      } else if (only != nullptr || branch.is_file) {
        return nullptr;
      } else {
        only = &branch;
      }
    }
    if (only == nullptr) return nullptr;
    const auto people = people_in(*only).size();
    if (people > 1) return only;
    if (documents || problems_.without_problem(only->stem).empty()) return nullptr;
    const auto inner = branches_of(*only);
    const bool has_folder = std::any_of(inner.begin(), inner.end(), [&](const Branch& branch) {
      return !branch.is_file && !names_nobody(branch.stem);
    });
    const bool names_course = only->stem == title_ || is_course_code(only->stem);
    const bool wraps = (people == 1 && names_nobody(only->stem)) || (has_folder && names_course);
    return wraps ? only : nullptr;
  }

  // Goes into "castle/kim.cpp", but not "castle/main.cpp", whose author may be called so.
  void share_out(const Branches& level) {
    std::set<std::string> people;
    std::set<const Branch*> groups;
    const bool only_groups = std::all_of(level.begin(), level.end(), [&](const Branch& branch) {
      return is_stray(branch) || (!branch.is_file && names_nobody(branch.stem));
    });
    bool certain = only_groups;
    for (const auto& branch : level) {
      if (branch.is_file || !names_nobody(branch.stem)) continue;
      if (!only_groups && !problems_.of_text(branch.stem)) continue;
      auto within = people_in(branch);
      if (within.empty()) continue;
      certain = certain || within.size() > 1;
      people.merge(within);
      groups.insert(&branch);
    }
    if (!certain && groups.size() < 2) return label(level, "", "");
    Branches students;
    for (const auto& branch : level) {
      if (groups.contains(&branch)) {
        // Only a problem's folders share their students: two sections may each have a Kim.
        label(branches_of(branch), branch.stem + "/", "", !problems_.of_text(branch.stem));
      } else if (!people.empty() && !branch.is_file && shares_any(people_in(branch), people)) {
        label(branches_of(branch), "", "its folder is for a problem that is not being graded");
      } else {
        students.push_back(branch);
      }
    }
    label(students, "", "");
  }

  static bool shares_any(const std::set<std::string>& some, const std::set<std::string>& all) {
    return std::any_of(some.begin(), some.end(),
                       [&](const auto& one) { return all.contains(one); });
  }

  // Where " - " parts the student's name for the file from Classroom's name for the student.
  std::size_t classroom_dash(const Branch& branch) const {
    const auto dash = branch.stem.rfind(" - ");
    if (dash == std::string::npos || dash == 0 || branch.extension.empty()) return 0;
    const auto name = without_clash_number(branch.stem.substr(dash + 3));
    return trim(name).empty() || names_nobody(name) ? 0 : dash;
  }

  // In "Ana Park - maze.cpp" and "Ben Cho - maze.cpp" the name comes first.
  bool is_classroom(const Branches& level) const {
    std::set<std::string> owners;
    std::set<std::string> programs;
    for (const auto& branch : level) {
      if (const auto dash = classroom_dash(branch)) owners.insert(branch.stem.substr(dash));
    }
    if (owners.size() != 1) return !owners.empty();
    for (const auto& branch : level) {
      const auto own = branch.stem.substr(0, classroom_dash(branch));
      if (!own.empty() && !names_nobody(own) && holds_program(branch)) programs.insert(own);
    }
    return programs.size() < 2;
  }

  Claim classroom_claim(const Branch& branch, std::size_t dash) {
    layout_.classroom = true;
    const std::string signature(trim(branch.stem.substr(dash + 3)));
    Claim claim{.key = signature,
                .name = without_clash_number(signature),
                .own = branch.stem.substr(0, dash) + branch.extension};
    if (claim.key != claim.name) {
      claim.note = "two files came under one name, and Google Classroom does not say whether " +
                   claim.name + " handed in again or is two students; each has a row";
    }
    return claim;
  }

  Claim plain_claim(const Branch& branch, bool problems_are_usual) const {
    auto key = problems_.without_problem(branch.stem);
    // "Ana Castle" is a name, unless most of the class put a problem in theirs.
    const bool surname = !problems_are_usual && contains(branch.stem, " ");
    const bool clash = without_clash_number(branch.stem) != branch.stem;
    if (names_nobody(branch.stem) || surname || clash) key = branch.stem;
    return {.key = key,
            .name = branch.items[0]->is_twin ? without_clash_number(key) : key,
            .own = branch.is_file ? branch.name : "",
            .context = key != branch.stem && !branch.is_file ? branch.stem + "/" : ""};
  }

  // "kim_util.h" goes with "kim.cpp".
  static void adopt(Claim& claim, const std::set<std::string>& authors) {
    for (auto end = claim.key.size(); end > 0 && end != std::string::npos;
         end = claim.key.find_last_of("_-.", end - 1)) {
      if (!authors.contains(claim.key.substr(0, end))) continue;
      if (end < claim.key.size()) claim.name = claim.key = claim.key.substr(0, end);
      return;
    }
  }

  // "kim (1).cpp" beside "kim.cpp". Sharing the name keeps either mark out of Kim's gradebook row.
  void flag_clash(Claim& claim, const std::set<std::string>& authors) const {
    const auto stem = without_clash_number(claim.key);
    if (stem == claim.key || !claim.note.empty() || names_nobody(stem)) return;
    const auto name = authors.contains(stem) ? stem : problems_.without_problem(stem);
    if (!authors.contains(name)) return;
    claim.name = name;
    claim.note = "nothing tells whether " + claim.key + " is " + name +
                 " handing in again or a second student; each has a row";
  }

  void label(const Branches& level, const std::string& context, const std::string& refusal,
             bool apart = false) {
    const bool classroom = is_classroom(level);
    const auto mentioning = std::count_if(level.begin(), level.end(), [&](const Branch& branch) {
      return problems_.of_text(branch.stem).has_value();
    });
    const bool usual = static_cast<std::size_t>(mentioning) * 2 > level.size();
    std::vector<Claim> claims;
    claims.reserve(level.size());
    std::set<std::string> authors;
    for (const auto& branch : level) {
      const auto dash = classroom ? classroom_dash(branch) : 0;
      claims.push_back(dash > 0 ? classroom_claim(branch, dash) : plain_claim(branch, usual));
      if (dash > 0 || !branch.is_file || branch.has_source()) authors.insert(claims.back().key);
    }
    for (std::size_t i = 0; i < level.size(); ++i) {
      const auto& branch = level[i];
      auto& claim = claims[i];
      if (branch.is_file && is_header_name(branch.name, languages_)) adopt(claim, authors);
      const bool signed_for = classroom && classroom_dash(branch) > 0;
      const bool known = branch.is_file && authors.contains(claim.key);
      if (is_stray(branch) && !signed_for && !known) continue;
      flag_clash(claim, authors);
      if (apart) claim.key = context + claim.key;
      claim.context = context + claim.context;
      claim.entry = branch.name;
      claim.refusal = refusal;
      for (const Item* item : branch.items) {
        claimed_.insert(item);
        layout_.claims.push_back(claim);
        layout_.claims.back().item = item;
        layout_.claims.back().own = path_below(*item, branch.depth, claim.own);
      }
    }
  }

  std::string title_;
  const ProblemNames& problems_;
  const Languages& languages_;
  std::set<const Item*> claimed_;
  PlainLayout layout_;
};

}  // namespace

PlainLayout find_plain_layout(const Items& items, const std::string& title,
                              const ProblemNames& problems, const Languages& languages) {
  return PlainReader(title, problems, languages).read(items);
}

}  // namespace grader
