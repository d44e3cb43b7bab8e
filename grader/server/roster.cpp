#include "server/roster.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "course/gradebook/layout.hpp"
#include "course/gradebook/names.hpp"

namespace grader::server {
namespace {

std::string lasting_id(const course::SheetLayout& layout, const course::ListedStudent& listed) {
  // A Moodle participant has another number in each assignment, so their address is better.
  if (layout.system == course::CourseSystem::Moodle && listed.ids.size() > 1)
    return listed.ids.back();
  if (!listed.own_id.empty()) return listed.own_id;
  const auto& own =
      layout.sheet.rows[listed.row].at(course::column_titled(layout.header, {"studentid"}));
  return own.empty() && !listed.ids.empty() ? listed.ids.front() : own;
}

}  // namespace

std::vector<Person> read_roster(const fs::path& file, const std::string& encoding) {
  const auto layout = course::read_layout(file, encoding);
  const auto role_column = course::column_titled(layout.header, {"role", "roles"});
  std::vector<Person> people;
  std::map<std::string, std::size_t> lines;  // by key
  for (const auto& listed : layout.students) {
    const auto& row = layout.sheet.rows[listed.row];
    const auto place = layout.sheet.place(row);
    const auto id = lasting_id(layout, listed);
    const auto key = id.empty() ? "name " + fold_name(listed.name) : course::plain_id(id);
    if (key.empty())
      throw InputError(fmt::format("{}: the id {} has lost digits", place, quote(id)),
                       "format that column as text in the spreadsheet, and type it again");
    if (const auto [first, is_new] = lines.emplace(key, row.line); !is_new)
      throw InputError(fmt::format("{}: {} is on line {} too", place,
                                   quote(id.empty() ? listed.name : id), first->second),
                       "give each person one row, with a student_id of their own");
    const auto role = course::squashed(row.at(role_column));
    if (!contains({"", "student", "staff"}, role))
      throw InputError(fmt::format("{}: {} is no role", place, quote(row.at(role_column))),
                       "write student or staff");
    people.push_back({{key, listed.name.empty() ? id : listed.name, id}, role == "staff"});
  }
  if (std::ranges::none_of(people, &Person::is_staff)) people.push_back(kDefaultStaff);
  std::stable_sort(people.begin(), people.end(), [](const Person& a, const Person& b) {
    return natural_less(lower(a.student.name), lower(b.student.name));
  });
  return people;
}

}  // namespace grader::server
