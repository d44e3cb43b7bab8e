#include "course/pages/class_json.hpp"

#include "course/standing.hpp"
#include "judge/output/json_fields.hpp"

namespace grader::course {
namespace {

using namespace judge::json;

Json identity_fields(const Student& student) {
  Json fields = {{"student", student.name}, {"student_key", student.key}};
  if (!student.id.empty()) fields["student_id"] = student.id;
  return fields;
}

Json standing_fields(const Mark& mark) {
  Json fields = {{"score", score_field(mark.score())}, {"notes", mark.notes}};
  if (mark.late) fields["late"] = *mark.late;
  if (mark.adjustment) fields["adjustment"] = mark.adjustment->reason;
  return fields;
}

Json judged_fields(const Student& student, const Mark& mark) {
  Json fields = identity_fields(student);
  fields.update(submission_fields(mark.result));
  const bool is_changed = mark.adjustment || mark.reviewed || mark.late_share > 0;
  if (is_changed && !mark.is_judge_error()) fields["judged_score"] = fields["score"];
  if (is_changed || mark.is_judge_error()) fields.erase("points");
  fields.update(standing_fields(mark));
  if (mark.luck) fields["lucky"] = true;
  for (const auto& host : mark.hosts) {
    if (!fields.contains("host")) fields["host"] = host.name;
    if (mark.hosts.size() > 1) fields["hosts"].push_back(host.name);
  }
  return fields;
}

Json student_fields(const ClassResults& results, const StudentMarks& row) {
  Json fields = identity_fields(row.student);
  fields["score"] = score_field(row.total());
  if (row.standing) fields["points"] = score_field(row.standing->points);
  if (const auto lines = review_lines(results, row); !lines.empty()) fields["reviews"] = lines;
  for (std::size_t p = 0; p < row.marks.size(); ++p) {
    const Mark& mark = row.marks[p];
    constexpr std::array kStates = {"judged", "missing", "ambiguous"};
    Json each = {{"problem", results.problems[p].summary.name},
                 {"status", kStates.at(static_cast<std::size_t>(mark.state))}};
    if (mark.state == Mark::State::Judged) {
      each["verdict"] = code_of(mark.result.verdict);
    } else {
      each["message"] = mark.result.message;
    }
    each.update(standing_fields(mark));
    fields["marks"].push_back(std::move(each));
  }
  return fields;
}

Json class_fields(const ClassResults& results) {
  const auto problem = [&](std::size_t p) { return results.problems[p].summary.name; };
  const auto identity = [&](std::size_t s) { return identity_fields(results.students[s].student); };
  const auto change = [&](const MarkChange& each) {
    Json fields = identity(each.student);
    fields.update(Json{{"problem", problem(each.problem)},
                       {"before", score_field(each.before)},
                       {"after", score_field(each.after)}});
    return fields;
  };
  const auto challenge = [&](const Challenge& each) -> Json {
    return {{"problem", problem(each.problem)},
            {"input_file", each.input_file},
            {"answer_file", each.answer_file},
            {"lucky", list_of(each.lucky, identity)},
            {"failing", each.failing}};
  };
  const auto graded = [](const GradedProblem& each) {
    auto fields = problem_fields(each.summary);
    fields["samples"] = each.samples();
    return fields;
  };
  return {{"problems", list_of(results.problems, graded)},
          {"skipped", list_of(results.skipped, skipped_fields)},
          {"changes", list_of(results.changes, change)},
          {"challenges", list_of(results.challenges, challenge)},
          {"warnings", results.warnings}};
}

// Writes the lists piece by piece, since a class's whole document may not fit in memory.
void write_in_pieces(const Json& fields, const ClassResults& results, bool with_students,
                     const std::function<void(std::string_view)>& write) {
  const auto head = document(fields);
  write(head.substr(0, head.rfind("\n}")));
  const char* separator = "";
  const auto write_item = [&](const Json& item) {
    write(std::exchange(separator, ",") + ("\n    " + json_text(item, -1)));
  };
  if (with_students) {
    write(",\n  \"students\": [");
    for (const auto& row : results.students) write_item(student_fields(results, row));
    write("\n  ]");
  }
  write(",\n  \"submissions\": [");
  separator = "";
  for (const auto& row : results.students) {
    for (const auto& mark : row.marks) {
      if (mark.state == Mark::State::Judged) write_item(judged_fields(row.student, mark));
    }
  }
  write("\n  ]\n}\n");
}

}  // namespace

void write_class_json(const ClassResults& results,
                      const std::function<void(std::string_view)>& write) {
  write_in_pieces(class_fields(results), results, true, write);
}

void write_shard_json(const ClassResults& results, Shard shard,
                      const std::function<void(std::string_view)>& write) {
  Json fields = class_fields(results);
  fields.erase("changes");
  fields["shard"] = shard_fields(shard);
  write_in_pieces(fields, results, false, write);
}

}  // namespace grader::course
