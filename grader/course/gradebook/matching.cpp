#include "course/gradebook/matching.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "course/gradebook/key_index.hpp"
#include "course/gradebook/name_check.hpp"
#include "course/gradebook/names.hpp"

namespace grader::course {
namespace {

// A folder may be named "20251234 Ana Park" or "apark".
Strings ids_of(const Student& student) {
  if (!student.id.empty()) return {plain_id(student.id), plain_id(student.key)};
  Strings ids = {plain_id(student.name)};
  for (const auto& word : words_of(student.name)) {
    if (std::count_if(word.begin(), word.end(), is_digit) > 4) ids.push_back(plain_id(word));
  }
  return ids;
}

// Whether the name does not identify a person: an id, "anon x7Kq2", "Participant 4711".
bool is_anonymous(const std::string& name, const std::string& id, const ListedStudent& row) {
  // Moodle uses the worksheet's identifier, in any language, with or without its number.
  if (name == id || contains(row.ids, name) || contains(row.ids, name + " " + id)) return true;
  auto words = words_of(name);
  std::erase_if(words, [&](const auto& word) { return is_number(word) || word == lower(id); });
  return contains({"", "anon", "anonymous", "participant", "student", "hidden", "참여자", "참가자"},
                  join(words, " "));
}

struct Claim {
  Positions rows{};
  std::string doubt{};  // why the rows may not be the student's
  bool by_name = false;
  bool by_team = false;
};

class Matcher {
 public:
  Matcher(const SheetLayout& layout, const ClassResults& results)
      : rows_(layout.students),
        students_(results.students),
        system_(results.system),
        // Brightspace's archives and gradebooks have different ids.
        same_ids_(layout.system == system_ && system_ != CourseSystem::None &&
                  system_ != CourseSystem::Brightspace) {
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      const auto& row = rows_[i];
      own_ids_.add({plain_id(row.own_id)}, i);
      for (const auto& id : row.ids) {
        ids_.add({plain_id(id), plain_id(id.substr(0, id.find('@')))}, i);
      }
      names_.add(name_forms(without_accents(row.name)), i);
      exact_names_.add(name_forms(row.name), i);
    }
    for (std::size_t i = 0; i < students_.size(); ++i) {
      submitters_.add(name_forms(without_accents(students_[i].student.name)), i);
    }
    if (same_ids_) find_teams(layout);
  }

  // One for each student. Adds a line to `to_check` for each row that is filled under another name.
  std::vector<Claim> claims(Strings& to_check) const {
    std::vector<Claim> claims;
    claims.reserve(students_.size());
    Tally tally;
    for (const auto& marks : students_) {
      const auto& one = claims.emplace_back(claim(marks.student));
      if (!is_by_id(one)) continue;
      const auto match = name_match(marks.student, *one.rows.begin());
      ++tally.by_id;
      tally.same += match == NameMatch::Same ? 1 : 0;
      tally.different += match == NameMatch::Different ? 1 : 0;
    }
    for (std::size_t i = 0; i < claims.size(); ++i) {
      const auto& student = students_[i].student;
      if (!is_by_id(claims[i])) continue;
      for (const auto row : claims[i].rows) {
        const auto match = name_match(student, row);
        if (!may_fill(student, row, tally)) {
          claims[i].doubt =
              fmt::format("the row with this id is named {}; is the gradebook this assignment's{}?",
                          quote(rows_[row].name),
                          system_ == CourseSystem::Moodle ? ", with a column for any teams" : "");
        } else if (match == NameMatch::Partly || match == NameMatch::Different) {
          to_check.push_back(fmt::format("{} has the id of {}, and gets that row only",
                                         label_of(student.name, student.id),
                                         quote(rows_[row].name)));
        }
      }
    }
    return claims;
  }

 private:
  // How the names compare among the students who were found by id.
  struct Tally {
    std::size_t by_id = 0, same = 0, different = 0;
  };

  static bool is_by_id(const Claim& claim) {
    return claim.doubt.empty() && !claim.by_name && !claim.by_team;
  }

  // The column of teams is the one that holds the most names from the archive.
  void find_teams(const SheetLayout& layout) {
    std::ptrdiff_t most = 0;
    for (const auto column : layout.team_columns) {
      KeyIndex teams;
      for (std::size_t i = 0; i < rows_.size(); ++i) {
        teams.add({squashed(layout.sheet.rows[rows_[i].row].at(column))}, i);
      }
      const auto count = std::ranges::count_if(students_, [&](const StudentMarks& marks) {
        return !teams.find({squashed(marks.student.name)}).empty();
      });
      if (count == 0 || count < most) continue;
      most = count;
      teams_ = std::move(teams);
      has_teams_ = true;
    }
  }

  Positions rows_named(const Student& student) const {
    const auto exact = exact_names_.find(name_forms(student.name));
    return exact.empty() ? names_.find(name_forms(without_accents(student.name))) : exact;
  }

  NameMatch name_match(const Student& student, std::size_t index) const {
    const auto& row = rows_[index];
    if (rows_named(student).contains(index)) return NameMatch::Same;
    // Relatives have similar names, but here one of the names is known to be someone else's.
    if (is_anothers_name(student, row)) return NameMatch::Different;
    const bool is_username =
        student.id.empty() && std::ranges::any_of(row.ids, [&](const auto& id) {
          return plain_id(id.substr(0, id.find('@'))) == plain_id(student.name);
        });
    if (is_username || is_anonymous(student.name, student.id, row) ||
        is_anonymous(row.name, row.own_id, row)) {
      return NameMatch::Unknown;
    }
    return compare_names(student.name, row.name);
  }

  bool is_anothers_name(const Student& student, const ListedStudent& row) const {
    return !rows_named(student).empty() ||
           !submitters_.find(name_forms(without_accents(row.name))).empty();
  }

  bool may_fill(const Student& student, std::size_t row, const Tally& tally) const {
    const auto match = name_match(student, row);
    if (match == NameMatch::Same) return true;
    // A Moodle team's number is not a participant's, though it may equal one.
    if (system_ == CourseSystem::Moodle && (has_teams_ || is_team_name(student.name))) return false;
    if (match == NameMatch::Unknown) return !same_ids_ || tally.different <= tally.same;
    if (is_anothers_name(student, rows_[row])) return false;
    if (system_ == CourseSystem::Canvas) {
      // Canvas names a team's files for the team, and gives them one member's id.
      const bool all_teams = tally.by_id > 1 && tally.different == students_.size() &&
                             rows_.size() >= 2 * students_.size();
      if (all_teams || is_team_name(student.name)) return true;
    }
    // In "20251234_final.c" and "20251234_Ana.c", what follows the id need not be a whole name.
    if (student.id.empty() && !contains(student.name, " ") &&
        (match == NameMatch::Partly || tally.same == 0)) {
      return true;
    }
    return match == NameMatch::Partly && tally.same > tally.different;
  }

  Claim claim(const Student& student) const {
    const auto named = rows_named(student);
    const auto is_named = [&](std::size_t row) { return named.contains(row); };
    auto own = same_ids_ ? own_ids_.find({plain_id(student.id)}) : Positions();
    const auto team = teams_.find({squashed(student.name)});
    if (!team.empty() && std::ranges::none_of(own, is_named))
      return {.rows = team, .by_team = true};
    const auto differs = [&](std::size_t row) { return rows_[row].own_id != student.id; };
    if (!std::ranges::all_of(own, differs)) {
      std::erase_if(own, differs);
      return {own};  // one student, even if listed twice
    }
    if (!own.empty()) return {own, own.size() > 1 ? "several rows have this id" : ""};
    auto rows = ids_.find(ids_of(student));
    // These systems' numbers are their own: on another sheet, one may be someone else's.
    if (!student.id.empty() &&
        (system_ == CourseSystem::Moodle || system_ == CourseSystem::Canvas ||
         system_ == CourseSystem::Brightspace)) {
      std::erase_if(rows,
                    [&](std::size_t row) { return !rows_[row].name.empty() && !is_named(row); });
    }
    if (rows.size() > 1 && std::any_of(rows.begin(), rows.end(), is_named)) {
      std::erase_if(rows, [&](std::size_t row) { return !is_named(row); });
    }
    const bool by_name = rows.empty();
    if (by_name) rows = named;
    if (rows.empty()) return {{}, "not in the gradebook"};
    if (rows.size() > 1) {
      return {rows, fmt::format("{} rows have this {}", rows.size(), by_name ? "name" : "id"),
              by_name};
    }
    const auto& row = rows_[*rows.begin()];
    if (same_ids_ && !student.id.empty() && !plain_id(row.own_id).empty()) {
      return {rows, "the closest row has another id, " + quote(row.own_id), true};
    }
    if (!by_name && !named.empty() && !is_named(*rows.begin())) {
      return {named, "the id is one row's and the name another's", true};
    }
    return {rows, "", by_name};
  }

  const std::vector<ListedStudent>& rows_;
  const std::vector<StudentMarks>& students_;
  CourseSystem system_;
  bool same_ids_;
  bool has_teams_ = false;
  KeyIndex own_ids_, ids_, teams_;
  KeyIndex exact_names_, names_, submitters_;  // the last two without accents
};

}  // namespace

Matches match_students(const SheetLayout& layout, const ClassResults& results) {
  const Matcher matcher(layout, results);
  struct MatchingStudents {
    std::size_t by_id = 0, all = 0;
  };
  std::vector<MatchingStudents> claimants(layout.students.size());
  Matches matches{std::vector<Matches::Row>(layout.students.size())};
  auto claims = matcher.claims(matches.to_check);
  for (const auto& claim : claims) {
    for (const auto row : claim.rows) {
      ++claimants[row].all;
      claimants[row].by_id += claim.by_name ? 0 : 1;
    }
  }
  for (std::size_t i = 0; i < claims.size(); ++i) {
    auto& claim = claims[i];
    const bool contested = std::any_of(claim.rows.begin(), claim.rows.end(), [&](std::size_t row) {
      return (claim.by_name ? claimants[row].all : claimants[row].by_id) > 1;
    });
    if (contested && claim.doubt.empty()) claim.doubt = "another submission fits the same row";
    for (const auto row : claim.rows) {
      if (claim.doubt.empty()) matches.rows[row].student = i;
      matches.rows[row].is_doubtful |= !claim.doubt.empty();
    }
    if (claim.doubt.empty()) continue;
    const auto& student = results.students[i].student;
    matches.unmatched.push_back(label_of(student.name, student.id) + ": " + claim.doubt);
  }
  return matches;
}

}  // namespace grader::course
