#include "pages/feedback_fields.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "model/score.hpp"
#include "model/staff_note.hpp"
#include "pages/crash_cause.hpp"
#include "report/failure_text.hpp"

namespace grader {
namespace {

std::string shown_score(double score) { return fmt::format("{}", rounded_score(score)); }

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
  fields.set("plain", excerpt_text(heading + ":", empty ? Excerpt{} : excerpt, Style{}));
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

Fields case_fields(const std::string& heading, const FailingInput& failing) {
  auto fields = verdict_fields(failing.verdict);
  fields.set("heading", heading).set("message", without_staff_note(failing.message));
  fields.set("input", failing.input).set("explanation", failing.explanation);
  const auto& detail = failing.detail;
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

// A test that the problem does not list in that place counts as hidden.
bool is_sample(const GradedProblem& problem, std::size_t index, const TestResult& test) {
  return index < problem.tests.size() && problem.tests[index].is_public &&
         problem.tests[index].name == test.name;
}

void add_tests(Fields& fields, const GradedProblem& problem, const SubmissionResult& result,
               bool reveal_hidden) {
  std::size_t hidden = 0, passed = 0;
  for (std::size_t index = 0; index < result.tests.size(); ++index) {
    const auto& test = result.tests[index];
    const bool shown = reveal_hidden || is_sample(problem, index, test);
    passed += test.verdict == Verdict::Accepted;
    auto row = verdict_fields(test.verdict);
    if (!test.ran) row.set("verdict", "not run");
    row.set("test", shown ? test.name : fmt::format("Hidden test {}", ++hidden))
        .set("group", test.group)
        .flag("ran", test.ran)
        .set("time", test.ran ? to_string(test.cpu) : "")
        .set("memory", test.ran ? to_string(test.memory) : "")
        .set("message",
             shown && test.ran ? without_staff_note(test.message) : standard_cause_of(test));
    fields.add("tests", std::move(row));
  }
  if (result.tests.empty()) return;
  fields.set("passed", fmt::format("{} of {}", passed, count_of(result.tests.size(), "test")));
  fields.set("usage", usage_text(result)).flag("has_hidden", hidden > 0);
  fields.flag("has_groups", !result.groups.empty());
  for (const auto& group : result.groups) {
    fields.add("groups", Fields()
                             .set("group", group.name)
                             .set("count", fmt::format("{} of {}", group.passed, group.total))
                             .set("points", shown_score(group.points) + " of " +
                                                shown_score(group.max_points)));
  }
}

void add_failures(Fields& fields, const GradedProblem& problem, const Mark& mark,
                  bool reveal_hidden) {
  const auto& result = mark.result;
  const auto* first = result.first_failure();
  const bool uncompiled = result.verdict == Verdict::CompileError;
  // The result's own words come from the first failing run, and may quote its data.
  const bool may_quote = reveal_hidden || uncompiled ||
                         (first && is_sample(problem, first - result.tests.data(), *first));
  if (uncompiled)
    fields.set("compiler", mark.example && !reveal_hidden ? mark.example->message : result.message);
  const auto example = uncompiled ? std::nullopt : mark.example;
  const bool example_is_first = example && first && example->sample == first->name;
  if (example) {
    auto shown = *example;
    if (may_quote && example_is_first && shown.explanation.empty()) {
      shown.explanation = result.explanation;
    }
    fields.add("cases", case_fields(shown.sample.empty() ? "An input on which your program fails"
                                                         : "Sample " + shown.sample,
                                    shown));
  }
  const bool shows_first = may_quote && first && result.failure && !example_is_first;
  if (shows_first) {
    fields.add("cases", case_fields("First failing test: " + first->name,
                                    {.verdict = first->verdict,
                                     .message = first->message,
                                     .detail = *result.failure,
                                     .explanation = result.explanation}));
  }

  fields.flag("lacks_example", first != nullptr && !example && !shows_first);
  if (may_quote) {
    if (!shows_first && !example_is_first) fields.set("remark", result.explanation);
    for (const auto& hint : result.hints) {
      const bool said = (example && contains(example->detail.hints, hint)) ||
                        (shows_first && contains(result.failure->hints, hint));
      if (!said) fields.add("hints", text_item(hint));
    }
  }
  fields.set("crash_place", mark.crash_place);
  Strings causes;
  for (std::size_t index = 0; index < result.tests.size(); ++index) {
    const auto cause = standard_cause_of(result.tests[index]);
    if (cause.empty() || is_sample(problem, index, result.tests[index]) || contains(causes, cause))
      continue;
    causes.push_back(cause);
  }
  fields.set("crash_causes", join(causes, "; "));
  if (mark.luck) {
    fields.add("cases", case_fields("Your program passed every test, yet fails on this input "
                                    "(your mark is not affected)",
                                    *mark.luck));
  }
}

Fields mark_fields(const GradedProblem& problem, const Mark& mark, bool reveal_hidden) {
  const bool judged = mark.state == Mark::State::Judged && !mark.is_judge_error();
  auto fields = judged ? verdict_fields(mark.result.verdict) : Fields();
  const auto& summary = problem.summary;
  const auto score = mark.score();
  fields.set("problem", summary.title.empty() ? summary.name : summary.title)
      .set("score", score ? shown_score(*score) : "")
      .set("file", mark.result.file)
      .flag("late", mark.late.value_or(false))
      .flag("judge_error", mark.is_judge_error())
      .flag("missing", mark.state == Mark::State::Missing)
      .flag("ambiguous", mark.state == Mark::State::Ambiguous)
      .set("why", mark.state == Mark::State::Ambiguous ? mark.result.message : "");
  if (mark.adjustment) {
    fields.flag("adjusted", true).set("reason", mark.adjustment->reason);
    if (judged) fields.set("earned", shown_score(mark.result.score));
  }
  for (const auto& note : mark.notes) fields.add("notes", text_item(note));
  if (judged) {
    add_failures(fields, problem, mark, reveal_hidden);
    add_tests(fields, problem, mark.result, reveal_hidden);
  }
  return fields;
}

}  // namespace

Fields feedback_fields(const std::vector<GradedProblem>& problems, const StudentMarks& student,
                       const std::vector<SkippedFile>& skipped, FeedbackRules rules) {
  Fields fields;
  fields.set("name", student.student.name).set("id", student.student.id).set("gap", "\n");
  if (const auto total = student.total(); total && problems.size() > 1) {
    fields.set("total", shown_score(*total));
  }
  for (std::size_t index = 0; index < problems.size(); ++index) {
    fields.add("marks", mark_fields(problems[index], student.marks.at(index), rules.reveal_hidden));
  }
  fields.flag("all_or_nothing", rules.all_or_nothing).flag("has_skipped", !skipped.empty());
  for (const auto& file : skipped) {
    fields.add("skipped", Fields().set("file", file.file).set("reason", file.reason));
  }
  return fields;
}

}  // namespace grader
