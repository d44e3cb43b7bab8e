#include "server/own_run.hpp"

#include "course/entry.hpp"
#include "course/included_files.hpp"
#include "judge/explain.hpp"
#include "judge/output/failure_text.hpp"
#include "judge/single_run.hpp"
#include "judge/staff_note.hpp"
#include "problem/inclusion.hpp"

namespace grader::server {

OwnRun run_on_own_input(engine::Job& job, problem::ProblemSpec problem,
                        const course::Submission& submission, const std::string& input) {
  constexpr std::size_t kMostShown = 16 << 10, kErrorLines = 40;
  problem.reference = problem.checker = problem.interactor = fs::path();
  problem.most_passes = 1;
  const auto source = problem::with_included_files(
      job, problem,
      problem::with_format_language(job, problem, course::load_submission(submission)));
  const auto text = problem::as_test_data(Contents(input), problem.check);
  const auto ran = judge::run_once(job, problem, source, nullptr, text.view());
  const auto& result = ran.submission;
  if (judge::has_judge_error(result)) throw JudgeError(result.message);

  course::Mark mark{.result = result};
  auto& shown = mark.example.emplace(course::FailingInput{
      .message = result.message, .detail = {.errors = excerpt_of(ran.errors, kErrorLines)}});
  if (result.verdict == Verdict::RuntimeError)
    shown.explanation =
        judge::explain_case(job, problem, source, {text.view(), {}}, result.verdict);
  if (!problem.included.empty()) course::hide_included_files(source, mark);
  const auto output = ran.output.view();
  return {result.verdict,
          judge::without_staff_note(shown.message),
          std::string(cut(output, kMostShown)) + (output.size() > kMostShown ? "\n…" : ""),
          shown.explanation,
          result.tests.empty() ? "" : judge::usage_text(result),
          shown.detail.errors};
}

}  // namespace grader::server
