#include "server/web/summaries.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "course/pages/feedback_fields.hpp"
#include "course/standing.hpp"
#include "server/web/replies.hpp"

namespace grader::server {
namespace {

std::string shown_deadline(const ServedAssignment& assignment, course::WallTime time) {
  const auto& zone = assignment.file.timezone;
  return course::time_text(time, "%a %d %b %Y, %H:%M") +
         (zone.empty() ? " (the server's time)" : " (" + zone + ")");
}

std::string late_rule(const ServedAssignment& assignment, const course::Deadline& deadline,
                      course::WallTime due) {
  Strings sentences;
  if (deadline.per_day > 0) {
    sentences.push_back(
        fmt::format("Each day late costs {:g}% of the points earned.", deadline.per_day * 100));
  }
  if (deadline.cutoff)
    sentences.push_back("Nothing is taken after " +
                        shown_deadline(assignment, due + *deadline.cutoff) + ".");
  return join(sentences, " ");
}

}  // namespace

std::string shown_time(const ServedAssignment& assignment, course::UnixTime moment) {
  return course::time_text(course::wall_time_of(moment, assignment.file.timezone),
                           "%d %b, %H:%M:%S");
}

Fields result_fields(const course::Mark& mark) {
  using State = course::Mark::State;
  auto fields =
      mark.state == State::Judged ? course::verdict_fields(mark.result.verdict) : Fields();
  if (mark.state == State::Missing) fields.set("code", "missing").set("verdict", "not handed in");
  if (mark.state == State::Waiting) fields.set("code", "waiting").set("verdict", "being judged");
  if (mark.state == State::Ambiguous) fields.set("code", "ambiguous").set("verdict", "no program");
  const auto score = mark.score();
  return fields.set("score", score ? course::shown_score(*score) : "")
      .flag("late", mark.late == true);
}

Fields result_fields(const Entry& entry) { return result_fields(mark_with(entry.outcome)); }

Fields assignment_fields(const ServedAssignment& assignment, const Standings& standings,
                         const course::ClassResults& results) {
  const auto& file = assignment.file;
  const auto& own = results.students.front();
  Fields fields;
  fields.set("assignment", file.scheme.title)
      .set("class_path", class_path(assignment))
      .set("total", course::shown_score(file.scheme.total()))
      .set("which_counts", file.takes_best ? "best" : "last");
  if (own.standing && own.standing->points)
    fields.set("points", course::shown_score(*own.standing->points));
  if (file.opens && !assignment.is_open(unix_now()))
    fields.set("opens", shown_deadline(assignment, *file.opens));
  if (const auto due = standings.due(0); due && file.deadline) {
    fields.set("due", shown_deadline(assignment, *due))
        .flag("is_extended", *due != file.deadline->due)
        .set("late_rule", late_rule(assignment, *file.deadline, *due));
  }
  for (const auto& line : course::review_lines(results, own))
    fields.add("reviews", course::text_item(line));
  for (const auto& [name, points] : file.scheme.manual)
    fields.add("manual", Fields().set("part", name).set("worth", course::shown_score(points)));
  return fields;
}

Fields problem_fields(const ServedAssignment& assignment, std::size_t problem,
                      const Standings& standings, const course::ClassResults& results) {
  const auto& served = *assignment.problems[problem];
  const auto& mark = results.students.front().marks[problem];
  const auto used = standings.attempts_used(0, served.spec.name);
  const auto most = assignment.file.max_attempts;
  auto fields = result_fields(mark);
  fields.set("problem", served.title())
      .set("problem_id", url_encoded(served.id))
      .set("problem_path", problem_path(assignment, served))
      .set("worth", course::shown_score(assignment.file.scheme.points[problem]))
      .set("used", most < kNoLimit ? fmt::format("{} of {}", used, count_of(most, "attempt"))
                                   : count_of(used, "attempt"));
  const Entry* counted = standings.source_of(0, mark);
  std::size_t number = 0;
  for (const auto& attempt : standings.logs().front().attempts) {
    if (attempt.problem != served.spec.name) continue;
    const Entry& entry = standings.entries().at(attempt.id);
    auto shown = mark_with(entry.outcome);
    course::CountingAttempt{&attempt, standings.lateness_of(0, attempt.arrived)}.apply_to(shown);
    fields.add("attempts", result_fields(shown)
                               .set("number", std::to_string(++number))
                               .set("path", submission_path(entry.id))
                               .set("time", shown_time(assignment, entry.arrived))
                               .flag("counts", &entry == counted && entry.outcome));
  }
  if (number > 0) std::ranges::reverse(fields.lists["attempts"]);
  return fields.flag("has_attempts", number > 0);
}

}  // namespace grader::server
