// Results of an invented class, for this library's tests.
#pragma once

#include "base/testing.hpp"
#include "course/class_results.hpp"

namespace grader::course {

// The first two tests are samples.
inline GradedProblem made_up_problem(std::size_t tests) {
  GradedProblem problem{.summary = {.name = "sum", .title = "Sum of a list"}};
  for (std::size_t at = 0; at < tests; ++at) {
    const std::string group = at < 2 ? "sample" : at < tests / 2 ? "small" : "large";
    problem.tests.push_back({group + "-" + std::to_string(at + 1), group, at < 2});
  }
  return problem;
}

inline judge::FailureDetail made_up_detail(const std::string& input, const std::string& expected,
                                           const std::string& output) {
  return {excerpt_of(input, 8), excerpt_of(expected, 8, 0), excerpt_of(output, 8, 0)};
}

// `letters` has the first letter of each test's verdict.
inline Mark made_up_mark(std::string_view letters,
                         const std::string& message = "line 1: expected 5, found 7") {
  const auto problem = made_up_problem(letters.size());
  Mark mark{.state = Mark::State::Judged, .result = {.file = "sum.c", .language = "C"}};
  auto& result = mark.result;
  std::size_t passed = 0;
  for (std::size_t at = 0; at < letters.size(); ++at) {
    const auto verdict = static_cast<Verdict>(std::string_view("AWTMORCJ").find(letters[at]));
    const bool passes = verdict == Verdict::Accepted;
    passed += passes;
    result.tests.push_back({problem.tests[at].name, problem.tests[at].group, verdict,
                            Duration(1500), Duration(2000), mebibytes(2), passes ? "" : message});
  }
  result.score = 100.0 * static_cast<double>(passed) / static_cast<double>(letters.size());
  if (const auto* first = result.first_failure()) {
    result.verdict = first->verdict;
    result.message = message;
    result.failure = made_up_detail("2\n2 3\n", "5\n", "7\n");
  }
  return mark;
}

inline Mark made_up_compile_error(const std::string& message) {
  return {.state = Mark::State::Judged,
          .result = {.file = "sum.c", .verdict = Verdict::CompileError, .message = message}};
}

// "Student 0", with the key and id "0", and so on.
inline ClassResults made_up_class(const std::vector<Mark>& marks, std::size_t tests = 4) {
  ClassResults results{.archive = "submissions.zip", .problems = {made_up_problem(tests)}};
  for (const auto& mark : marks) {
    const auto id = std::to_string(results.students.size());
    results.students.push_back({{id, "Student " + id, id}, {mark}});
  }
  return results;
}

// Markup, template syntax, and bytes that are no text.
inline std::string unruly_text() {
  return std::string("</script><!--<script><img src=x onerror=alert(1)>&amp;\"'\\{{name}}") + '\0' +
         "\xff\xe2\x80\xa8";
}

// One student, with `text` wherever a person or a program can put some.
inline ClassResults class_full_of(const std::string& text) {
  auto mark = made_up_mark("WAAA", text);
  auto detail = made_up_detail(text, text, text);
  detail.errors = detail.input;
  detail.hints = {text};
  auto& result = mark.result;
  result.file = result.language = result.explanation = mark.crash_place = text;
  result.tests[0].name = result.tests[0].group = text;
  result.hints = mark.notes = {text};
  result.groups = {{text, 1, 2, 1, 2}};
  result.failure = detail;
  mark.adjustment = {80, text};
  mark.sources = {{text, text}};
  mark.example = mark.luck = {"", text, Verdict::WrongAnswer, text, detail, text};
  auto results = made_up_class({mark});
  results.students[0].student = {text, text, text};
  results.archive = results.problems[0].summary.title = text;
  results.problems[0].tests[0] = {text, text, true};
  results.skipped = {{text, text, text}};
  results.warnings = {text};
  results.challenges = {{0, text, text, detail.input, {0}, 1}};
  return results;
}

}  // namespace grader::course
