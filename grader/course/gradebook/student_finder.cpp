#include "course/gradebook/student_finder.hpp"

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "course/gradebook/cells.hpp"
#include "course/gradebook/names.hpp"

namespace grader::course {

StudentFinder::StudentFinder(const ClassResults& results)
    : StudentFinder(students_of(results.students)) {}

StudentFinder::StudentFinder(std::vector<Student> students) : students_(std::move(students)) {
  for (std::size_t i = 0; i < students_.size(); ++i) {
    const auto& student = students_[i];
    for (const auto& text : {student.name, student.id, student.key, label(i)}) {
      exact_.add({fold_name(trim(text)), fold_name(trim(inert(text)))}, i);
    }
    by_form_.add(name_forms(student.name), i);
    by_id_.add({plain_id(student.name), plain_id(student.id)}, i);
  }
}

std::size_t StudentFinder::find(const std::string& name, const std::string& id,
                                const std::string& place) const {
  auto found = known_as(name.empty() ? id : name, place);
  if (!name.empty() && !id.empty()) {
    const auto by_id = known_as(id, place);
    std::erase_if(found, [&](std::size_t i) { return !by_id.contains(i); });
    if (found.empty()) {
      throw InputError(fmt::format("{}: {} is not the id of {}; see gradebook.csv", place,
                                   quote(id), quote(name)));
    }
  }
  if (found.size() == 1) return *found.begin();
  Strings labels;
  labels.reserve(found.size());
  for (const auto i : found) labels.push_back('"' + printable(label(i)) + '"');
  throw InputError(fmt::format("{}: {} students go by {}; write {}", place, found.size(),
                               quote(name.empty() ? id : name), join(labels, " or ")));
}

Positions StudentFinder::called(const std::string& text) const {
  auto found = exact_.find({fold_name(text)});
  if (found.empty()) found = by_id_.find({plain_id(text)});
  // Name forms leave numbers out, so they would let a wrong number match the right one.
  if (found.empty() && text.find_first_of("0123456789") == std::string::npos) {
    found = by_form_.find(name_forms(text));
  }
  return found;
}

Positions StudentFinder::known_as(const std::string& text, const std::string& place) const {
  if (auto found = called(text); !found.empty()) return found;
  Strings known;
  for (const auto& student : students_) {
    known.push_back(student.name);
    if (!student.id.empty()) known.push_back(student.id);
  }
  const auto near = suggestion(text, known);
  throw InputError(fmt::format(
      "{}: there is no student {} among the submissions{}", place, quote(text),
      near.empty() ? "; give a name or an id from gradebook.csv, or remove the row" : near));
}

std::string StudentFinder::label(std::size_t i) const {
  return fmt::format("{} ({})", students_[i].name, handle_of(students_[i]));
}

}  // namespace grader::course
