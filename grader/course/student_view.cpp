#include "course/student_view.hpp"

#include <algorithm>

#include "course/grading.hpp"
#include "course/standing.hpp"
#include "judge/crash_cause.hpp"
#include "judge/staff_note.hpp"

namespace grader::course {
namespace {

// A test that the problem does not list in that place counts as hidden.
bool is_sample(const GradedProblem& problem, std::size_t index, const judge::TestResult& test) {
  return index < problem.tests.size() && problem.tests[index].is_public &&
         problem.tests[index].name == test.name;
}

void add_tests(MarkView& view, const GradedProblem& problem, const judge::SubmissionResult& result,
               bool reveal_hidden) {
  std::size_t hidden = 0;
  for (std::size_t index = 0; index < result.tests.size(); ++index) {
    const judge::TestResult& test = result.tests[index];
    const bool is_public = is_sample(problem, index, test);
    const bool is_shown = reveal_hidden || is_public;
    const auto cause = judge::standard_cause_of(test);
    view.tests.push_back(
        {.name = is_shown ? test.name : "Hidden test " + std::to_string(++hidden),
         .group = test.group,
         .verdict = test.verdict,
         .cpu = test.cpu,
         .memory = test.memory,
         .message = is_shown && test.ran ? judge::without_staff_note(test.message) : cause,
         .ran = test.ran});
    if (!is_public && test.verdict == Verdict::RuntimeError && !cause.empty() &&
        !contains(view.crash_causes, cause))
      view.crash_causes.push_back(cause);
  }
  view.has_hidden_tests = hidden > 0;
  view.groups = result.groups;
}

void add_example(MarkView& view, const std::string& heading, FailingInput failing) {
  failing.message = judge::without_staff_note(failing.message);
  failing.detail.input_file.clear();
  view.examples.push_back({heading, std::move(failing)});
}

void add_failures(MarkView& view, const GradedProblem& problem, const Mark& mark,
                  bool reveal_hidden) {
  const auto& result = mark.result;
  const auto* first = result.first_failure();
  const bool uncompiled = result.verdict == Verdict::CompileError && result.tests.empty();
  // The result's own words come from the first failing run, and may quote its data.
  const bool may_quote =
      reveal_hidden || uncompiled ||
      (first != nullptr && is_sample(problem, first - result.tests.data(), *first));
  if (uncompiled)
    view.compiler_message = mark.example && !reveal_hidden ? mark.example->message : result.message;
  if (!reveal_hidden) view.compiler_message = judge::without_staff_note(view.compiler_message);

  auto example = uncompiled ? std::nullopt : mark.example;
  const bool example_is_first = example && first != nullptr && example->sample == first->name;
  if (example) {
    if (may_quote && example_is_first && example->explanation.empty())
      example->explanation = result.explanation;
    add_example(view,
                example->sample.empty() ? "An input on which your program fails"
                                        : "Sample " + example->sample,
                *example);
  }
  const bool shows_first = may_quote && first != nullptr && result.failure && !example_is_first;
  if (shows_first) {
    add_example(view, "First failing test: " + first->name,
                {.verdict = first->verdict,
                 .message = first->message,
                 .detail = *result.failure,
                 .explanation = result.explanation});
  }
  view.lacks_example = first != nullptr && view.examples.empty();
  if (may_quote) {
    if (!shows_first && !example_is_first) view.remark = result.explanation;
    for (const auto& hint : result.hints) {
      const auto has_it = [&](const MarkView::Example& shown) {
        return contains(shown.failing.detail.hints, hint);
      };
      if (std::ranges::none_of(view.examples, has_it)) view.hints.push_back(hint);
    }
  }
  view.crash_place = mark.crash_place;
  if (mark.luck)
    add_example(
        view, "Your program passed every test, yet fails on this input (your mark is not affected)",
        *mark.luck);
}

MarkView mark_view(const GradedProblem& problem, const Mark& mark, bool reveal_hidden) {
  const auto& summary = problem.summary;
  MarkView view{.problem = summary.title.empty() ? summary.name : summary.title,
                .file = mark.result.file,
                .score = mark.score(),
                .adjustment = mark.adjustment,
                .is_late = mark.late.value_or(false),
                .notes = mark.notes};
  if (mark.state == Mark::State::Ambiguous) {
    view.state = MarkView::State::Ambiguous;
    view.ambiguity = mark.result.message;
  } else if (mark.is_judge_error()) {
    view.state = MarkView::State::JudgeError;
  } else if (mark.state == Mark::State::Judged) {
    view.state = MarkView::State::Judged;
    view.verdict = mark.result.verdict;
    view.judged_score = mark.result.score;
    view.limits = mark.result.limits;
    add_failures(view, problem, mark, reveal_hidden);
    add_tests(view, problem, mark.result, reveal_hidden);
  }
  return view;
}

Verdict verdict_of(const judge::GroupResult& group, const judge::SubmissionResult& result) {
  for (const auto& test : result.tests) {
    if (test.group == group.name && test.verdict != Verdict::Accepted) return test.verdict;
  }
  return group.passed == group.total ? Verdict::Accepted : Verdict::WrongAnswer;
}

}  // namespace

MarkView attempt_view(const GradedProblem& problem, const Mark& mark, bool is_for_staff) {
  auto view = mark_view(problem, mark, is_for_staff);
  for (const auto& group : view.groups)
    view.group_verdicts.push_back(verdict_of(group, mark.result));
  if (is_for_staff) return view;
  const auto on_tests = notes_on_tests(mark.result, false);
  const problem::QualityRule leaks{problem::QualityRule::Check::NoLeaks};
  std::erase_if(view.notes, [&](const std::string& note) {
    return contains(on_tests, note) || note.starts_with(leaks.name() + ": ");
  });
  const auto all = std::exchange(view.tests, {});
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (is_sample(problem, i, mark.result.tests[i])) view.tests.push_back(all[i]);
  }
  for (auto& group : view.groups) group.passed = group.total = 0;
  view.omits_hidden_tests = true;
  view.crash_place.clear();
  view.crash_causes.clear();
  return view;
}

StudentView student_view(const ClassResults& results, std::size_t student, bool reveal_hidden) {
  const StudentMarks& own = results.students.at(student);
  StudentView view{own.student.name, own.student.id, own.total(), results.all_or_nothing};
  view.reviews = review_lines(results, own);
  view.scheme = results.scheme;
  if (own.standing) view.points = own.standing->points;
  for (std::size_t problem = 0; problem < results.problems.size(); ++problem) {
    view.marks.push_back(
        mark_view(results.problems[problem], own.marks.at(problem), reveal_hidden));
  }
  for (const auto& file : results.skipped) {
    if (!file.student.empty() && file.student == own.student.key) view.skipped.push_back(file);
  }
  return view;
}

}  // namespace grader::course
