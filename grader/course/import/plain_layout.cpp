#include "course/import/plain_layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/archive/unpack.hpp"
#include "course/import/plain_claims.hpp"
#include "submission/file_names.hpp"

namespace grader::course {
namespace {

// "cs101", "COMP 2011-fall".
bool is_course_code(const std::string& name) {
  const auto words = problem::words_of_name(name);
  return words.size() >= 2 && words[0].size() <= 4 && is_number(words[1]) &&
         (words[1].size() == 3 || words[1].size() == 4);
}

// Whether the names may come from a course system that we do not know, and stand for attempts or
// files: they hold several numbers, or differ only in one, as "ana_1", "ana_2" and "ben_1" do.
bool may_be_attempts(const std::set<std::string>& names) {
  std::set<std::string> stems;
  std::size_t worded = 0;
  std::size_t stamped = 0;
  for (const auto& name : names) {
    auto words = problem::words_of_name(name);
    stamped +=
        std::erase_if(words, [](const std::string& word) { return is_number(word); }) > 1 ? 1 : 0;
    if (words.empty()) continue;
    ++worded;
    stems.insert(join(words, " "));
  }
  return stamped * 2 > names.size() || stems.contains("submission") ||
         (stems.size() > 1 && stems.size() * 4 <= worded * 3);
}

class PlainReader {
 public:
  PlainReader(std::string title, const problem::ProblemNames& problems,
              const engine::Languages& languages)
      : title_(std::move(title)),
        problems_(problems),
        sense_(problems, languages),
        claims_(problems, languages) {}

  PlainLayout read(const Items& items) {
    auto level = branches_at(items, 0);
    std::string above;
    bool doubtful = false;
    while (const Branch* only = wrapper_in(level)) {
      above += only->name + "/";
      doubtful =
          !sense_.names_nobody(only->stem) && only->stem != title_ && !is_course_code(only->stem);
      level = branches_of(*only);
    }
    share_out(level);
    auto layout = claims_.finish(items);
    layout.reading = reading_of(layout, above, doubtful);
    return layout;
  }

 private:
  // Nothing is said of the usual class, with a file or a folder under each student's name.
  std::string reading_of(const PlainLayout& layout, const std::string& above, bool doubtful) const {
    const Claim* example = nullptr;
    std::set<std::string> keys, names;
    std::size_t programs = 0;
    for (const auto& claim : layout.claims) {
      if (claim.key.empty() || !claim.item->is_source) continue;
      if (example == nullptr) example = &claim;
      keys.insert(claim.key);
      names.insert(claim.name);
      // One row may be hiding a whole class.
      if (keys.size() == 1 && programs < 2 && sense_.starts_program(claim.item) &&
          !problems_.of_path(claim.own).problem)
        ++programs;
    }
    if (example == nullptr) return {};
    doubtful = doubtful || (keys.size() == 1 && programs > 1) || may_be_attempts(names);
    if (!doubtful && !layout.classroom && !has_groups_) return {};
    const auto where = above.empty() ? "at the top" : "in " + above;
    const auto how = layout.classroom ? "the names were read as Google Classroom's, FILE - STUDENT"
                     : has_groups_    ? "the folders " + where +
                                         " were read as sections or problems that hold students"
                                   : "each file or folder " + where + " was read as one student";
    return fmt::format("the layout is a guess: {}, so {} belongs to {}", how, example->item->name,
                       quote(example->name));
  }

  // The names within a folder that could each be a student's.
  std::set<std::string> people_in(const Branch& folder) const {
    std::set<std::string> people;
    for (const auto& branch : branches_of(folder)) {
      if (!branch.has_source()) {
        if (!branch.is_file && !sense_.is_stray(branch) &&
            !contains({"bin", "build", "debug", "release", "obj", "out", "target"},
                      lower(branch.name))) {
          people.insert(branch.stem);
        }
      } else if (!sense_.names_nobody(branch.stem)) {
        if (branch.is_file ? sense_.starts_program(branch.items[0])
                           : sense_.holds_program(branch)) {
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

  // The one folder of a level, unless it is the class's one student.
  const Branch* wrapper_in(const Branches& level) const {
    const Branch* only = nullptr;
    bool documents = false;
    for (const auto& branch : level) {
      if (sense_.is_stray(branch)) continue;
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
      return !branch.is_file && !sense_.names_nobody(branch.stem);
    });
    const bool names_course = only->stem == title_ || is_course_code(only->stem);
    const bool wraps =
        (people == 1 && sense_.names_nobody(only->stem)) || (has_folder && names_course);
    return wraps ? only : nullptr;
  }

  // Goes into "castle/kim.cpp", but not "castle/main.cpp", whose author may be called so.
  void share_out(const Branches& level) {
    std::set<std::string> people;
    std::set<const Branch*> groups;
    const bool only_groups = std::all_of(level.begin(), level.end(), [&](const Branch& branch) {
      return sense_.is_stray(branch) || (!branch.is_file && sense_.names_nobody(branch.stem));
    });
    bool certain = only_groups;
    for (const auto& branch : level) {
      if (branch.is_file || !sense_.names_nobody(branch.stem)) continue;
      if (!only_groups && !problems_.of_text(branch.stem)) continue;
      auto within = people_in(branch);
      if (within.empty()) continue;
      certain = certain || within.size() > 1;
      people.merge(within);
      groups.insert(&branch);
    }
    if (!certain && groups.size() < 2) return claims_.label(level, "", "");
    has_groups_ = !groups.empty();
    Branches students;
    for (const auto& branch : level) {
      if (groups.contains(&branch)) {
        // Only a problem's folders share their students: two sections may each have a Kim.
        claims_.label(branches_of(branch), branch.stem + "/", "", !problems_.of_text(branch.stem));
      } else if (!people.empty() && !branch.is_file &&
                 submission::overlap(people_in(branch), people)) {
        claims_.label(branches_of(branch), "",
                      "its folder is for a problem that is not being graded");
      } else {
        students.push_back(branch);
      }
    }
    claims_.label(students, "", "");
  }

  std::string title_;
  const problem::ProblemNames& problems_;
  BranchSense sense_;
  PlainClaims claims_;
  bool has_groups_ = false;
};

}  // namespace

PlainLayout find_plain_layout(const Items& items, const std::string& title,
                              const problem::ProblemNames& problems,
                              const engine::Languages& languages) {
  return PlainReader(title, problems, languages).read(items);
}

}  // namespace grader::course
