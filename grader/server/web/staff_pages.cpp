// The staff's view of a class, and of one student.
#include <fmt/format.h>

#include <algorithm>

#include "course/pages/feedback_fields.hpp"
#include "server/web/replies.hpp"
#include "server/web/summaries.hpp"

namespace grader::server {
namespace {

Fields person_fields(const ServedAssignment& assignment, const Person& person) {
  return Fields()
      .set("person", person.student.name)
      .set("person_id", person.student.id)
      .set("person_path", student_path(assignment, person.id));
}

std::string shown_or_none(std::optional<double> score) {
  return score ? course::shown_score(*score) : "no mark";
}

void add_queue(const Visit& visit, const std::map<Id, Entry>& entries, Fields& fields) {
  constexpr std::size_t kLatest = 12;
  const auto& assignment = *visit.assignment;
  std::size_t shown = 0, waiting = 0, rejudging = 0, failed = 0, outdated = 0, orphaned = 0;
  for (auto each = entries.rbegin(); each != entries.rend(); ++each) {
    const Entry& entry = each->second;
    const Person* person = visit.course->person(entry.person);
    const auto problem = assignment.problem_of(entry);
    if (person == nullptr || !problem) {
      ++orphaned;
      continue;
    }
    const auto& served = *assignment.problems[*problem];
    if (entry.stage == Stage::Verdict) {
      ++waiting;
    } else if (entry.stage == Stage::Rejudge) {
      ++(entry.is_judge_error() ? failed : rejudging);
    } else if (const auto facts = served.facts();
               !facts->key.empty() && facts->key != entry.problem_key) {
      ++outdated;
    }
    if (++shown > kLatest) continue;
    auto row = person_fields(assignment, *person);
    row.set("time", shown_time(assignment, entry.arrived))
        .set("path", submission_path(entry.id))
        .set("problem", served.title());
    row.add("outcome", result_fields(entry));
    fields.add("latest", std::move(row));
  }
  const auto counted = [](std::size_t count) {
    return count > 0 ? count_of(count, "submission") : "";
  };
  fields.set("in_all", count_of(shown, "submission"))
      .set("waiting", counted(waiting))
      .set("rejudging", counted(rejudging))
      .set("failed", counted(failed))
      .set("outdated", counted(outdated))
      .set("orphaned", counted(orphaned));
}

void add_changes(const Visit& visit, const Standings& standings, const course::ClassResults& now,
                 Fields& fields) {
  const auto was_rejudged = [](const auto& each) { return each.second.before_rejudge.has_value(); };
  if (std::ranges::none_of(standings.entries(), was_rejudged)) return;
  fields.flag("was_rejudged", true);
  const auto before = standings.results(Standings::Detail::BeforeRejudge);
  const auto students = visit.course->students();
  for (std::size_t s = 0; s < students.size(); ++s) {
    for (std::size_t p = 0; p < now.problems.size(); ++p) {
      const auto old = before.students[s].marks[p].score();
      const auto score = now.students[s].marks[p].score();
      if (old == score) continue;
      fields.add("changes", person_fields(*visit.assignment, *students[s])
                                .set("problem", visit.assignment->problems[p]->title())
                                .set("before", shown_or_none(old))
                                .set("after", shown_or_none(score)));
    }
  }
}

// A review of a part that is gone has a form too, so that it can be cleared.
void add_review_forms(const ServedAssignment& assignment, const course::AttemptLog& log,
                      Fields& fields) {
  auto parts = course::review_parts(assignment.intake.problems, assignment.file.scheme);
  for (const auto& review : log.reviews) {
    if (std::ranges::count(parts, review.part, &course::ManualPart::name) == 0)
      parts.push_back({review.part});
  }
  for (std::size_t i = 0; i < parts.size(); ++i) {
    Fields form;
    form.set("part", parts[i].name)
        .set("worth", course::shown_score(parts[i].points))
        .flag("is_problem", i < assignment.problems.size());
    const auto review = std::ranges::find(log.reviews, parts[i].name, &course::LoggedReview::part);
    if (review != log.reviews.end()) {
      form.set("given", review->points ? fmt::format("{:g}", review->points.value_or(0)) : "")
          .set("comment", review->comment)
          .set("private_note", review->private_note);
    }
    fields.add("parts", std::move(form));
  }
}

}  // namespace

Response class_page(const Visit& visit) {
  const auto& assignment = *visit.assignment;
  const auto students = visit.course->students();
  const Standings standings(visit.site.database, assignment, students);
  const auto results = standings.results(Standings::Detail::Scores);
  Fields fields;
  fields.set("class_path", class_path(assignment))
      .set("total", course::shown_score(assignment.file.scheme.total()))
      .set("student_count", count_of(students.size(), "student"));
  for (const auto& fault : visit.course->faults) fields.add("faults", course::text_item(fault));
  for (const auto& warning : results.warnings) fields.add("warnings", course::text_item(warning));
  for (const auto& problem : assignment.problems) {
    if (!problem->facts()->graded.samples().empty()) continue;
    fields.add("warnings", course::text_item("Students can see no test of " + problem->id +
                                             "; put one in a public group, or call it sample-1"));
  }
  add_queue(visit, standings.entries(), fields);
  add_changes(visit, standings, results, fields);
  for (std::size_t s = 0; s < students.size(); ++s) {
    const auto& own = results.students[s];
    auto row = person_fields(assignment, *students[s]);
    const auto points = own.standing.value_or(course::Standing()).points;
    row.set("points", points ? course::shown_score(*points) : "")
        .flag("is_extended",
              assignment.file.deadline && standings.due(s) != assignment.file.deadline->due);
    for (std::size_t p = 0; p < own.marks.size(); ++p)
      row.add("marks", result_fields(own.marks[p]).set("problem", assignment.problems[p]->id));
    fields.add("students", std::move(row));
  }
  for (const auto& person : visit.course->people) {
    if (person.is_staff) fields.add("staff", person_fields(assignment, person));
  }
  return page(visit, "class", assignment.file.scheme.title, std::move(fields));
}

Response student_page(const Visit& visit) {
  const auto& assignment = *visit.assignment;
  const Standings standings(visit.site.database, assignment, {visit.student});
  const auto results = standings.results(Standings::Detail::Scores);
  const auto& log = standings.logs().front();
  auto fields = assignment_fields(assignment, standings, results);
  fields.set("person_id", visit.student->student.id)
      .set("person_path", student_path(assignment, visit.student->id));
  if (const auto due = standings.due(0); due && log.extension)
    fields.set("extension", course::time_text(*due, "%Y-%m-%d %H:%M"));
  for (std::size_t p = 0; p < assignment.problems.size(); ++p)
    fields.add("problems", problem_fields(assignment, p, standings, results));
  add_review_forms(assignment, log, fields);
  const auto students = visit.course->students();
  const auto place = std::ranges::find(students, visit.student);
  if (students.end() - place > 1) fields.set("next_path", student_path(assignment, place[1]->id));
  return page(visit, "student", visit.student->student.name, std::move(fields));
}

}  // namespace grader::server
