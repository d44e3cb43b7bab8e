#include "course/import/course_layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "base/archive/unpack.hpp"
#include "course/import/course_names.hpp"
#include "course/import/gradescope_export.hpp"
#include "submission/file_names.hpp"

namespace grader::course {
namespace {

struct CourseEntry {
  const Item* item;
  std::size_t depth;
  std::vector<CourseName> readings;

  CourseName& read() { return readings.front(); }
  const CourseName& read() const { return readings.front(); }
  const std::string& name() const { return item->path[depth]; }
  std::string above() const {
    std::string folders;
    for (std::size_t i = 0; i < depth; ++i) folders += item->path[i] + "/";
    return folders;
  }
};
using CourseEntries = std::vector<CourseEntry>;

std::vector<CourseName> readings_of(const std::string& name, CourseSystem system) {
  if (system == CourseSystem::Moodle) return read_moodle_name(name);
  if (system == CourseSystem::Blackboard) return read_blackboard_name(name);
  if (system == CourseSystem::Brightspace) return read_brightspace_name(name);
  if (system == CourseSystem::Autolab) return read_autolab_name(name);
  if (system == CourseSystem::Canvas) return read_canvas_name(name);
  if (!is_gradescope_folder(name)) return {};
  return {{.name = name, .key = name}};
}

std::optional<CourseEntry> course_entry_of(const Item& item, CourseSystem system) {
  for (std::size_t depth = 0; depth < item.path.size(); ++depth) {
    const auto& part = item.path[depth];
    auto readings = readings_of(part, system);
    if (readings.empty()) continue;
    // Canvas makes no folders, and a wrapping folder may well have numbers in its name.
    const bool folder = !item.is_file_at(depth) && !looks_like_archive(part);
    if (system == CourseSystem::Canvas && folder && depth + 1 < item.path.size() &&
        !read_canvas_name(item.path[depth + 1]).empty()) {
      continue;
    }
    return CourseEntry{&item, depth, std::move(readings)};
  }
  return std::nullopt;
}

// In "kim_2_4711_90210_1_a.cpp" the ids are the pair as long as those of the rest of the class.
void settle_canvas_ids(CourseEntries& entries) {
  std::set<std::pair<std::size_t, std::size_t>> lengths;
  const auto lengths_of = [](const CourseName& name) {
    return std::pair(name.id.size(), name.version.size());
  };
  for (const auto& entry : entries) {
    if (entry.readings.size() == 1) lengths.insert(lengths_of(entry.read()));
  }
  for (auto& entry : entries) {
    std::stable_partition(entry.readings.begin(), entry.readings.end(), [&](const auto& reading) {
      return lengths.contains(lengths_of(reading));
    });
  }
}

// Students' own names can look like Canvas's: "kim_2234_1_a.cpp" and "lee_2234_1_a.cpp".
bool is_really_canvas(const CourseEntries& entries, const problem::ProblemNames& problems) {
  std::map<std::string, std::string> names;
  std::set<std::string> folders;
  for (const auto& entry : entries) {
    const auto& read = entry.read();
    if (read.weak) continue;
    if (names.try_emplace(read.id, read.name).first->second != read.name) return false;
    if (read.version.size() == 1 && problems.of_text(read.id, true)) return false;
    folders.insert(entry.above());
  }
  return folders.size() == 1 || names.size() > folders.size();
}

// Whether the system named most of the work, so that one odd name decides nothing.
bool is_most_of_the_work(const CourseEntries& entries, const Items& others) {
  std::set<std::string> named;
  std::set<std::string> unnamed;
  for (const auto& entry : entries) {
    if (!entry.read().weak) named.insert(entry.name());
  }
  if (named.empty()) return false;
  const auto above = entries.front().above();
  for (const Item* item : others) {
    const auto shared = submission::shared_folders(item->name, above);
    if (item->is_source) unnamed.insert(item->name.substr(0, item->name.find('/', shared)));
  }
  return named.size() >= unnamed.size();
}

// Whether such names are one student's own: they lie in one folder, and other work lies outside it.
bool is_one_students_work(const CourseEntries& entries, const Items& others) {
  if (entries.front().read().id != entries.back().read().id) return false;
  const auto first = entries.front().above();
  const auto above = first.substr(0, submission::shared_folders(first, entries.back().above()));
  return std::ranges::any_of(
             others,
             [&](const Item* item) { return item->is_source && !item->name.starts_with(above); }) &&
         !above.ends_with("_export/");
}

// Title and username may both hold `_`. A receipt tells where they part; failing any, the title is
// what all the names start with.
void settle_blackboard_users(CourseEntries& entries) {
  std::map<std::string, Receipt> receipts;
  std::set<std::string> titles;
  std::set<std::string> prefixes;
  for (const auto& entry : entries) {
    const auto& prefix = entry.read().name;
    prefixes.insert(prefix);
    if (!entry.read().own.empty() || !entry.item->refusal.empty()) continue;
    const auto bytes = read_own_file(entry.item->file);
    const auto receipt = bytes && bytes->view().size() <= mebibytes(1).count
                             ? read_receipt(bytes->view())
                             : std::nullopt;
    if (!receipt || !lower(prefix).ends_with("_" + lower(receipt->username))) continue;
    receipts[prefix] = *receipt;
    titles.insert(prefix.substr(0, prefix.size() - receipt->username.size()));
  }
  const auto& first = *prefixes.begin();
  const auto& last = *prefixes.rbegin();
  const auto common = std::string(
      first.begin(), std::mismatch(first.begin(), first.end(), last.begin(), last.end()).first);
  for (auto& entry : entries) {
    auto& read = entry.read();
    if (const auto receipt = receipts.find(read.name); receipt != receipts.end()) {
      read.id = receipt->second.username;
      read.name = receipt->second.name;
      continue;
    }
    auto start = (contains(common, "_") ? common : read.name).rfind('_') + 1;
    for (const auto& title : titles) {
      if (read.name.starts_with(title)) start = title.size();
    }
    read.id = start < read.name.size() ? read.name.substr(start) : read.name;
    read.name.clear();
  }
}

// One of the two numbers is the student's, and the other the assignment's.
void settle_brightspace_attempts(CourseEntries& entries) {
  std::array<std::set<std::string>, 2> ids;
  for (const auto& entry : entries) {
    for (std::size_t i = 0; i < ids.size(); ++i) ids.at(i).insert(entry.readings[i].id);
  }
  std::set<std::string> names;
  for (const auto& entry : entries) names.insert(entry.read().name);
  std::set<std::string> unordered;
  for (auto& entry : entries) {
    if (ids[0].size() == 1 && names.size() > 1) std::swap(entry.readings[0], entry.readings[1]);
    if (!entry.read().unread_time.empty()) unordered.insert(entry.read().id);
  }
  // Attempts that cannot be put in order become folders of one attempt, so none wins by chance.
  for (auto& entry : entries) {
    auto& read = entry.read();
    if (!unordered.contains(read.id)) continue;
    read.own = read.version + replace_all(read.unread_time, " ", "") +
               (read.own.empty() ? "" : "/" + read.own);
    read.version.clear();
  }
}

// Gives each folder to its students, as the metadata beside the folders lists them. False if this
// is not Gradescope's export after all.
bool settle_gradescope_students(CourseEntries& entries, const Items& others) {
  const auto above = entries.front().above();
  const auto metadata =
      std::ranges::find(others, above + std::string(kGradescopeMetadata), &Item::name);
  if (metadata == others.end()) return above.ends_with("_export/");
  const auto folders = read_gradescope_metadata(**metadata);
  CourseEntries settled;
  for (const auto& entry : entries) {
    const auto found = folders.find(entry.name());
    if (found == folders.end()) {
      settled.push_back(entry);
      continue;
    }
    for (const auto& student : found->second)
      settled.push_back({entry.item, entry.depth, {student}});
  }
  entries = std::move(settled);
  return true;
}

// Canvas has no attempts, only files that come again: the newest of each name make up the latest.
void number_canvas_repeats(const CourseEntries& entries, std::vector<Claim>& claims,
                           const problem::ProblemNames& problems) {
  std::set<std::string> uploaded;
  for (const auto& entry : entries) uploaded.insert(entry.read().id + "/" + entry.read().own);
  const auto first_name = [&](const CourseName& read) {
    // "hw-1-1.c" is "hw-1.c" again, and both must get one name.
    for (auto own = read.own;;) {
      const auto first = without_canvas_repeat(own);
      const auto problem = problems.of_path(own).problem;
      if (first == own || (problem && problem != problems.of_path(first).problem)) return own;
      own = first;
      if (!uploaded.contains(read.id + "/" + own)) return own;
    }
  };
  const auto id_of = [](const CourseName& read) {
    return std::pair(read.version.size(), read.version);
  };
  std::map<std::string, std::set<std::pair<std::size_t, std::string>>> versions;
  for (const auto& entry : entries) {
    const auto& read = entry.read();
    versions[entry.above() + read.id + "/" + first_name(read)].insert(id_of(read));
  }
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const auto& read = entries[i].read();
    const auto own = first_name(read);
    const auto& all = versions[entries[i].above() + read.id + "/" + own];
    const auto newer = std::distance(all.upper_bound(id_of(read)), all.end());
    claims[i].attempt = fmt::format("{:09}", 999'999'999 - newer);
    claims[i].own = path_below(*entries[i].item, entries[i].depth, own);
    claims[i].late = read.late;
  }
}

std::vector<Claim> claims_of(const CourseEntries& entries, CourseSystem system) {
  // Folders that wrap every entry tell no problem from another.
  const auto wrapping = submission::shared_folders(entries.front().above(), entries.back().above());
  std::vector<Claim> claims;
  claims.reserve(entries.size());
  for (const auto& entry : entries) {
    const auto& read = entry.read();
    Claim claim{.item = entry.item,
                .key = read.key.empty() ? read.id : read.key,
                .name = read.name,
                .id = read.id,
                .entry = entry.name(),
                .own = path_below(*entry.item, entry.depth, read.own),
                .context = entry.above().substr(std::min(wrapping, entry.above().size()))};
    claim.attempt = read.version;
    if (system == CourseSystem::Gradescope && read.version.empty()) {
      claim.note = fmt::format("no {} says whose {} is, so its row has that name",
                               kGradescopeMetadata, read.name);
    } else if (!read.unread_time.empty()) {
      claim.note =
          "the date in the names of the files is not understood, so a student with two different "
          "attempts gets no mark; download them again with Brightspace set to English";
    }
    if (read.typed) {
      claim.refusal = "typed into the course system's page, not uploaded; ask for a source file";
    } else if (system == CourseSystem::Blackboard && claim.own.empty()) {
      claim.refusal = "Blackboard's receipt for the attempt";
    }
    claims.push_back(std::move(claim));
  }
  return claims;
}

}  // namespace

CourseLayout find_course_layout(const Items& items, const problem::ProblemNames& problems) {
  for (const auto system :
       {CourseSystem::Moodle, CourseSystem::Blackboard, CourseSystem::Brightspace,
        CourseSystem::Autolab, CourseSystem::Gradescope, CourseSystem::Canvas}) {
    CourseEntries entries;
    Items others;
    for (const Item* item : items) {
      if (auto entry = course_entry_of(*item, system)) {
        entries.push_back(std::move(*entry));
      } else {
        others.push_back(item);
      }
    }
    if (system == CourseSystem::Canvas) settle_canvas_ids(entries);
    if (!is_most_of_the_work(entries, others)) continue;
    // Any student might name their files with an address, or their folders "submission_1".
    if ((system == CourseSystem::Autolab || system == CourseSystem::Gradescope) &&
        is_one_students_work(entries, others))
      continue;
    if (system == CourseSystem::Canvas && !is_really_canvas(entries, problems)) continue;
    if (system == CourseSystem::Blackboard) settle_blackboard_users(entries);
    if (system == CourseSystem::Brightspace) settle_brightspace_attempts(entries);
    if (system == CourseSystem::Gradescope && !settle_gradescope_students(entries, others))
      continue;
    auto claims = claims_of(entries, system);
    if (system == CourseSystem::Canvas) number_canvas_repeats(entries, claims, problems);
    return {system, std::move(claims), std::move(others)};
  }
  return {.others = items};
}

}  // namespace grader::course
