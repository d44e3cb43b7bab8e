#include "course/gradebook/marks_csv.hpp"

#include <fmt/format.h>

#include <map>

#include "course/gradebook/cells.hpp"
#include "course/gradebook/names.hpp"

namespace grader::course {
namespace {

std::string score_cell(const std::optional<double>& score) {
  return score ? fmt::to_string(judge::rounded_score(*score)) : "";
}

std::string notes_cell(const Mark& mark) {
  const bool judged = mark.state == Mark::State::Judged;
  Strings notes;
  if (const auto& adjustment = mark.adjustment) {
    notes.push_back(fmt::format(
        "adjusted{}{}{}", mark.judged_score() ? " from " + score_cell(mark.judged_score()) : "",
        adjustment->reason.empty() ? "" : ": ", join(split_words(adjustment->reason), " ")));
  }
  // The cause of a judge error may name a host's folders, so it is left to the report.
  if (mark.is_judge_error()) notes.emplace_back("judge error, not the student's fault: run again");
  if (!judged && !mark.result.message.empty()) notes.push_back(mark.result.message);
  if (mark.luck) notes.emplace_back("passed by luck: fails on a generated input");
  notes.insert(notes.end(), mark.notes.begin(), mark.notes.end());
  return join(notes, "; ");
}

}  // namespace

std::string gradebook_csv(const ClassResults& results) {
  const bool several = results.problems.size() > 1;
  Strings header = {"student", "student_id"};
  for (const auto& problem : results.problems) {
    for (const char* field : {"score", "verdict", "late", "file", "notes"}) {
      header.push_back((several ? problem.summary.name + " " : "") + field);
    }
  }
  if (several || results.scheme) header.emplace_back("total");
  if (results.scheme) header.emplace_back("points");

  std::map<std::string, std::size_t> bearers;
  for (const auto& row : results.students) ++bearers[row.student.name];
  auto text = "\ufeff" + csv_line(header);
  for (const auto& row : results.students) {
    const auto& student = row.student;
    Strings cells = {student.name, bearers[student.name] > 1 ? handle_of(student) : student.id};
    for (const auto& mark : row.marks) {
      const std::string late = mark.late ? (*mark.late ? "yes" : "no") : "";
      cells.insert(cells.end(), {score_cell(mark.score()), mark.status(), late, mark.result.file,
                                 notes_cell(mark)});
    }
    if (several || results.scheme) cells.push_back(score_cell(row.total()));
    if (row.standing) cells.push_back(score_cell(row.standing->points));
    text += csv_line(cells);
  }
  return text;
}

}  // namespace grader::course
