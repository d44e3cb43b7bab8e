#include "course/pages/gradescope_json.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/output/failure_text.hpp"
#include "judge/output/json_fields.hpp"

namespace grader::course {
namespace {

std::string gradescope_document(const judge::json::Json& score, const std::string& output,
                                const judge::json::Json& tests, bool needs_attention) {
  return judge::json::json_text({{"score", score},
                                 {"output", output},
                                 {"output_format", "text"},
                                 {"test_output_format", "text"},
                                 {"test_name_format", "text"},
                                 {"stdout_visibility", "hidden"},  // it quotes hidden tests
                                 {"extra_data", {{"schema", 1}, {"judge_error", needs_attention}}},
                                 {"tests", tests}},
                                2) +
         "\n";
}

judge::json::Json gradescope_row(const std::string& name, bool passed, const std::string& output) {
  return {{"name", printable(name)}, {"status", passed ? "passed" : "failed"}, {"output", output}};
}

std::string gradescope_standing(const MarkView& mark) {
  if (mark.adjustment) return "Your teacher set this score.";
  if (mark.state == MarkView::State::JudgeError) {
    return "The grader could not judge your program. This is not your fault, and this 0 is not "
           "your mark: tell your teacher.";
  }
  if (mark.state == MarkView::State::Judged) return judge::verdict_text(mark.verdict, Style{});
  return std::string(mark.state == MarkView::State::Missing
                         ? "No program was found. Submit its source file."
                         : "It is not clear which file to grade. Submit one program for it.") +
         " If you did, this is not your fault: tell your teacher.";
}

}  // namespace

std::string gradescope_json(const StudentView& student, std::string_view feedback,
                            double full_score) {
  constexpr std::size_t kMostFeedback = 200'000;
  const auto scheme = student.scheme.value_or(
      MarkingScheme{.points = std::vector<double>(student.marks.size(), 1)});
  auto tests = judge::json::Json::array();
  double sum = 0;
  bool needs_attention = false;
  for (const MarkView& mark : student.marks) {
    const auto& name = mark.problem;
    const double score = mark.score.value_or(0);
    const double worth = scheme.points[&mark - student.marks.data()];
    sum += score * worth;
    needs_attention |= mark.state == MarkView::State::JudgeError && !mark.adjustment;

    auto row = gradescope_row(name, score >= 100, gradescope_standing(mark));
    row["score"] =
        judge::json::number(judge::score_as_points(score, full_score * worth / scheme.total()));
    row["max_score"] = judge::json::number(full_score * worth / scheme.total());
    tests.push_back(std::move(row));
    if (mark.groups.size() < 2) continue;
    for (const auto& group : mark.groups) {
      tests.push_back(gradescope_row(
          name + ": " + (group.name.empty() ? "other tests" : group.name),
          group.passed == group.total,
          fmt::format("{} of {} passed", group.passed, count_of(group.total, "test"))));
    }
  }
  std::string output = needs_attention
                           ? "The grader failed on part of this submission. This is not "
                             "your fault, and this score is not final: tell your "
                             "teacher.\n\n"
                           : "";
  output += cut(feedback, kMostFeedback);
  if (feedback.size() > kMostFeedback) output += "\n[cut short]\n";
  // Gradescope needs a number even where the total is not known yet.
  const double total = student.total.value_or(judge::rounded_score(sum / scheme.total()));
  return gradescope_document(judge::json::number(judge::score_as_points(total, full_score)), output,
                             tests, needs_attention);
}

std::string unfinished_gradescope_json() {
  return gradescope_document(0,
                             "The grader did not finish. This is not your fault, and this 0 is not "
                             "your mark: tell your teacher.",
                             judge::json::Json::array(), true);
}

}  // namespace grader::course
