#include "course/pages/feedback_fields.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "judge/output/failure_text.hpp"
#include "judge/score_rounding.hpp"

namespace grader::course {

std::string shown_score(double score) { return fmt::format("{}", judge::rounded_score(score)); }

Fields text_item(const std::string& text) { return Fields().set("text", text); }

Fields verdict_fields(Verdict verdict) {
  Fields fields;
  fields.set("code", std::string(code_of(verdict))).set("verdict", std::string(name_of(verdict)));
  return fields;
}

Fields excerpt_fields(const std::string& heading, const Excerpt& excerpt) {
  Fields fields;
  const bool empty = excerpt.lines.empty() || excerpt.size.count == 0;
  const bool partial = !empty && (excerpt.continues || excerpt.lines.front().number > 1);
  fields.set("label", heading).flag("empty", empty);
  fields.set("part", partial ? to_string(excerpt.size) : "");
  fields.set("plain", judge::excerpt_text(heading + ":", empty ? Excerpt{} : excerpt, Style{}));
  for (const auto& line : excerpt.lines) {
    const auto start = std::min(line.mark.value_or(line.text.size()), line.text.size());
    const auto end = std::min(line.text.find_first_of(" \t", start + 1), line.text.size());
    fields.add("lines", Fields()
                            .set("number", std::to_string(line.number))
                            .set("before", line.text.substr(0, start))
                            .flag("marked", line.mark.has_value())
                            .set("token", line.text.substr(start, end - start))
                            .set("after", line.text.substr(end)));
  }
  return fields;
}

namespace {

Fields case_fields(const std::string& heading, const FailingInput& failing) {
  auto fields = verdict_fields(failing.verdict);
  fields.set("heading", heading).set("message", failing.message);
  fields.set("input", failing.input).set("explanation", failing.explanation);
  const auto& detail = failing.detail;
  for (const auto& part : detail.given)
    fields.add("excerpts", excerpt_fields(part.heading, part.text));
  if (failing.input.empty()) fields.add("excerpts", excerpt_fields("Input", detail.input));
  if (detail.has_answer) fields.add("excerpts", excerpt_fields("Expected", detail.expected));
  fields.add("excerpts", excerpt_fields(detail.is_dialogue ? "End of the dialogue" : "Your output",
                                        detail.output));
  if (detail.errors.size.count > 0) {
    fields.add("excerpts", excerpt_fields("Standard error", detail.errors));
  }
  for (const auto& hint : detail.hints) fields.add("case_hints", text_item(hint));
  return fields;
}

void add_test_fields(Fields& fields, const MarkView& mark) {
  std::size_t passed = 0;
  for (const auto& test : mark.tests) {
    passed += test.verdict == Verdict::Accepted ? 1 : 0;
    auto row = verdict_fields(test.verdict);
    if (!test.ran) row.set("verdict", "not run");
    row.set("test", test.name)
        .set("group", test.group)
        .flag("ran", test.ran)
        .set("time", test.ran ? to_string(test.cpu) : "")
        .set("memory", test.ran ? to_string(test.memory) : "")
        .set("message", test.message);
    fields.add("tests", std::move(row));
  }
  fields.flag("has_hidden", mark.has_hidden_tests).flag("has_groups", !mark.groups.empty());
  fields.flag("has_counts", !mark.omits_hidden_tests);
  for (std::size_t i = 0; i < mark.groups.size(); ++i) {
    const auto& group = mark.groups[i];
    auto row = i < mark.group_verdicts.size() ? verdict_fields(mark.group_verdicts[i]) : Fields();
    row.set("group", group.name)
        .set("count", fmt::format("{} of {}", group.passed, group.total))
        .set("points", shown_score(group.points) + " of " + shown_score(group.max_points));
    fields.add("groups", std::move(row));
  }
  if (mark.tests.empty()) return;
  const auto* noun = mark.omits_hidden_tests ? "public test" : "test";
  fields.set("passed", fmt::format("{} of {}", passed, count_of(mark.tests.size(), noun)));
  fields.set("usage", judge::usage_text(
                          {.verdict = mark.verdict, .limits = mark.limits, .tests = mark.tests}));
}

}  // namespace

Fields mark_fields(const MarkView& mark) {
  const bool judged = mark.state == MarkView::State::Judged;
  auto fields = judged ? verdict_fields(mark.verdict) : Fields();
  fields.set("problem", mark.problem)
      .set("score", mark.score ? shown_score(*mark.score) : "")
      .set("file", mark.file)
      .flag("late", mark.is_late)
      .flag("judge_error", mark.state == MarkView::State::JudgeError)
      .flag("missing", mark.state == MarkView::State::Missing)
      .flag("ambiguous", mark.state == MarkView::State::Ambiguous)
      .set("why", mark.ambiguity)
      .set("compiler", mark.compiler_message)
      .flag("lacks_example", mark.lacks_example)
      .set("remark", mark.remark)
      .set("crash_place", mark.crash_place)
      .set("crash_causes", join(mark.crash_causes, "; "));
  if (mark.adjustment) {
    fields.flag("adjusted", true).set("reason", mark.adjustment->reason);
    if (judged) fields.set("earned", shown_score(mark.judged_score));
  }
  for (const auto& note : mark.notes) fields.add("notes", text_item(note));
  for (const auto& hint : mark.hints) fields.add("hints", text_item(hint));
  for (const auto& [heading, failing] : mark.examples)
    fields.add("cases", case_fields(heading, failing));
  add_test_fields(fields, mark);
  return fields;
}

Fields feedback_fields(const StudentView& view) {
  Fields fields;
  fields.set("name", view.name).set("id", view.id).set("gap", "\n");
  if (view.total && (view.marks.size() > 1 || view.scheme))
    fields.set("total", shown_score(*view.total));
  if (view.scheme && view.points)
    fields.set("standing", fmt::format("{}: {:g} of {:g} points", view.scheme->title, *view.points,
                                       view.scheme->total()));
  for (const auto& line : view.reviews) fields.add("reviews", text_item(line));
  for (const auto& mark : view.marks) fields.add("marks", mark_fields(mark));
  fields.flag("all_or_nothing", view.all_or_nothing).flag("has_skipped", !view.skipped.empty());
  for (const auto& file : view.skipped)
    fields.add("skipped", Fields().set("file", file.file).set("reason", file.reason));
  return fields;
}

}  // namespace grader::course
