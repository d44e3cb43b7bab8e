#include "gradebook/matching.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "gradebook/key_index.hpp"
#include "gradebook/names.hpp"

namespace grader {
namespace {

// A folder may be named "20251234 Ana Park" or "apark".
Strings ids_of(const Student& student) {
  if (!student.id.empty()) return {plain_id(student.id)};
  Strings ids = {plain_id(student.name)};
  for (const auto& word : words_of(student.name)) {
    if (std::count_if(word.begin(), word.end(), is_digit) > 4) ids.push_back(plain_id(word));
  }
  return ids;
}

struct Claim {
  Positions rows{};
  std::string doubt{};  // why they are not the student's for sure
  bool by_name = false;
};

class Matcher {
 public:
  Matcher(const SheetLayout& layout, const ClassResults& results)
      : rows_(layout.students),
        system_(results.system),
        same_ids_(layout.system == system_ && system_ != CourseSystem::None) {
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      const auto& row = rows_[i];
      own_ids_.add({plain_id(row.own_id)}, i);
      for (const auto& id : row.ids) {
        ids_.add({plain_id(id), plain_id(id.substr(0, id.find('@')))}, i);
      }
      names_.add(name_forms(row.name), i);
      groups_.add({squashed(row.group)}, i);
    }
  }

  Claim claim(const Student& student) const {
    const auto named = names_.find(name_forms(student.name));
    const auto is_named = [&](std::size_t row) { return named.contains(row); };
    if (same_ids_ && !student.id.empty()) {
      auto rows = own_ids_.find({plain_id(student.id)});
      // A team's number is not a participant's, though it may equal one.
      const auto team = groups_.find({squashed(student.name)});
      if (!team.empty() && std::none_of(rows.begin(), rows.end(), is_named)) return {team};
      const auto differs = [&](std::size_t row) { return rows_[row].own_id != student.id; };
      if (!std::all_of(rows.begin(), rows.end(), differs)) {
        std::erase_if(rows, differs);
        return {rows};  // one student, even if listed twice
      }
      if (!rows.empty()) return {rows, rows.size() > 1 ? "several rows have this id" : ""};
    }
    auto rows = ids_.find(ids_of(student));
    // The numbers of Moodle and Canvas are their own: on another sheet, one may be someone else's.
    if (!student.id.empty() && system_ != CourseSystem::Blackboard &&
        system_ != CourseSystem::None) {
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

 private:
  const std::vector<ListedStudent>& rows_;
  CourseSystem system_;
  bool same_ids_;
  KeyIndex own_ids_, ids_, names_, groups_;
};

}  // namespace

Matches match_students(const SheetLayout& layout, const ClassResults& results) {
  const Matcher matcher(layout, results);
  struct Claimants {
    std::size_t by_id = 0, all = 0;
  };
  std::vector<Claimants> claimants(layout.students.size());
  std::vector<Claim> claims;
  claims.reserve(results.students.size());
  for (const auto& marks : results.students) {
    const auto& claim = claims.emplace_back(matcher.claim(marks.student));
    for (const auto row : claim.rows) {
      ++claimants[row].all;
      claimants[row].by_id += claim.by_name ? 0 : 1;
    }
  }
  Matches matches{std::vector<Matches::Row>(layout.students.size())};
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

}  // namespace grader
