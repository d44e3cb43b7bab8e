// What became of a submission, or of a run on one's own input. All that a student learns of a mark
// comes from course::attempt_view.
#include <fmt/format.h>

#include "course/pages/feedback_fields.hpp"
#include "judge/output/json_fields.hpp"
#include "server/web/replies.hpp"
#include "server/web/summaries.hpp"

namespace grader::server {
namespace {

using judge::json::Json;

// Empty while it has no verdict.
std::optional<course::MarkView> view_of(const Visit& visit, const Standings& standings) {
  const Entry& entry = visit.entry();
  auto mark = entry.outcome ? visit.site.database.mark(entry.id) : std::nullopt;
  if (!mark) return std::nullopt;
  course::CountingAttempt{nullptr, standings.lateness_of(0, entry.arrived)}.apply_to(*mark);
  auto view = course::attempt_view(visit.served().facts()->graded, *mark, visit.user->is_staff);
  view.lacks_example = view.lacks_example && entry.stage != Stage::Feedback;
  if (visit.user->is_staff && mark->is_judge_error()) view.notes.push_back(mark->result.message);
  return view;
}

// In quarters, since the moment at which each hidden test ends would tell its time.
void add_progress(const Visit& visit, Fields& fields) {
  const auto steps = visit.site.judging.steps_of(visit.entry().id);
  const auto ahead = visit.site.judging.people_ahead_of(visit.entry().person);
  const auto tests = std::max<std::size_t>(visit.served().spec.tests.size(), 1);
  fields.set("progress", !steps
                             ? (ahead == 0 ? "Waiting for its turn"
                                           : "Waiting behind " + count_of(ahead, "other student"))
                         : *steps == 0 ? "Compiling"
                                       : "Running the tests");
  fields.set("fifths",
             std::to_string(steps.value_or(0) == 0 ? 0 : 1 + (steps.value_or(1) - 1) * 4 / tests));
}

void add_sources(const Visit& visit, Fields& fields) {
  std::size_t room = kibibytes(256).count;
  for (const auto& [name, bytes] : visit.site.database.files(visit.entry().id)) {
    const auto text = decode_text(cut(bytes, room), visit.assignment->intake.encoding);
    Fields file;
    file.set("filename", name).flag("is_partial", !text || bytes.size() > room);
    if (text) {
      room -= std::min(room, bytes.size());
      const auto lines = split_lines(*text);
      std::string numbers;
      for (std::size_t i = 1; i <= lines.size(); ++i) numbers += fmt::format("{}\n", i);
      file.set("numbers", numbers).set("source", *text);
    }
    fields.add("files", std::move(file));
  }
}

Json example_json(const course::MarkView::Example& example) {
  const auto& failing = example.failing;
  return {{"heading", example.heading},
          {"verdict", code_of(failing.verdict)},
          {"message", failing.message},
          {"input", failing.input.empty() ? failing.detail.input.text() : failing.input},
          {"expected", failing.detail.expected.text()},
          {"output", failing.detail.output.text()},
          {"explanation", failing.explanation}};
}

Json view_json(const course::MarkView& view) {
  using State = course::MarkView::State;
  using judge::json::number;
  const bool is_judged = view.state == State::Judged;
  Json groups = Json::array();
  for (std::size_t i = 0; i < view.groups.size(); ++i) {
    groups.push_back({{"name", view.groups[i].name},
                      {"verdict", code_of(view.group_verdicts[i])},
                      {"points", number(view.groups[i].points)},
                      {"max_points", number(view.groups[i].max_points)}});
  }
  return {{"verdict", is_judged                         ? Json(code_of(view.verdict))
                      : view.state == State::JudgeError ? Json(code_of(Verdict::JudgeError))
                                                        : Json()},
          {"score", is_judged ? number(view.judged_score) : Json()},
          {"late", view.is_late},
          {"score_after_lateness", judge::json::score_field(view.score)},
          {"message", view.compiler_message + view.ambiguity},
          {"notes", view.notes},
          {"groups", groups},
          {"tests", judge::json::list_of(view.tests, judge::json::test_fields)},
          {"examples", judge::json::list_of(view.examples, example_json)}};
}

}  // namespace

Response submission_page(const Visit& visit) {
  const Entry& entry = visit.entry();
  const auto& assignment = *visit.assignment;
  const Standings standings(visit.site.database, assignment, {visit.student});
  const auto results = standings.results(Standings::Detail::Scores);
  const Entry* counted =
      standings.source_of(0, results.students.front().marks[visit.problem_number()]);
  Fields fields;
  fields.set("assignment", assignment.file.scheme.title)
      .set("problem", visit.served().title())
      .set("problem_path", problem_path(assignment, visit.served()))
      .set("author", visit.student->student.name)
      .set("author_path", student_path(assignment, visit.student->id))
      .set("arrived", shown_time(assignment, entry.arrived))
      .flag("counts", counted != nullptr && counted->id == entry.id)
      .flag("is_live", entry.stage != Stage::Done)
      .flag("seeks_feedback", entry.stage == Stage::Feedback)
      .flag("awaits_rejudge", entry.stage == Stage::Rejudge);
  if (const auto view = view_of(visit, standings)) {
    fields.add("marks", course::mark_fields(*view));
  } else {
    add_progress(visit, fields);
  }
  add_sources(visit, fields);
  return page(visit, "submission", "Submission for " + visit.served().title(), std::move(fields));
}

Response submission_json(const Visit& visit) {
  const Entry& entry = visit.entry();
  const auto view =
      view_of(visit, Standings(visit.site.database, *visit.assignment, {visit.student}));
  Json fields = {{"id", entry.id},
                 {"assignment", entry.assignment},
                 {"problem", visit.served().id},
                 {"arrived", course::time_text(entry.arrived, "%Y-%m-%dT%H:%M:%SZ")},
                 {"status", view                                    ? "done"
                            : visit.site.judging.steps_of(entry.id) ? "judging"
                                                                    : "queued"}};
  if (view) {
    fields["is_final"] = entry.stage == Stage::Done;
    fields.update(view_json(*view));
  }
  return {200, judge::json::document(fields), "application/json"};
}

Response trial_page(const Visit& visit) {
  const auto trial = visit.site.judging.trial_of(visit.user->id);
  if (!trial) throw Refusal(404, "this run is gone, since the server was restarted; run it again");
  Fields fields;
  fields
      .set("problem_path",
           problem_path(*trial->assignment, *trial->assignment->problems[trial->problem]))
      .flag("is_live", !trial->result);
  if (const auto& run = trial->result) {
    auto shown = course::verdict_fields(run->verdict);
    if (run->verdict == Verdict::Accepted) shown.set("code", "tag").set("verdict", "finished");
    shown.set(run->verdict == Verdict::CompileError ? "compiler" : "message", run->message)
        .flag("judge_error", run->verdict == Verdict::JudgeError)
        .set("usage", run->usage)
        .set("output", run->output)
        .set("explanation", run->explanation);
    if (run->errors.size.count > 0)
      shown.add("errors", course::excerpt_fields("Standard error", run->errors));
    fields.add("run", std::move(shown));
  }
  return page(visit, "run", "Your own input", std::move(fields));
}

}  // namespace grader::server
