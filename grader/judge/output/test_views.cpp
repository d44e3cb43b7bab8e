#include "judge/output/test_views.hpp"

#include <fmt/format.h>

#include "base/colour_text.hpp"
#include "judge/output/failure_text.hpp"

namespace grader::judge {
namespace {

constexpr std::size_t kFewFailures = 3;
constexpr std::size_t kFewLines = 20;
constexpr Bytes kFewBytes = kibibytes(4);
constexpr Bytes kOfARunaway = kibibytes(64);
constexpr Bytes kMostInAll = mebibytes(256);

}  // namespace

void TestViews::attach(JudgeRequest& request, const problem::ProblemSpec& problem) {
  request.policy.plan = [this](std::size_t /*test*/, RunPlan& plan) {
    plan.keeps_errors = is_full_;
    return true;
  };
  request.events.on_test = [this, &problem, source = request.source](
                               std::size_t test, const TestResult& result, const TestRun& tested) {
    const bool passed = result.verdict == Verdict::Accepted;
    if (result.verdict == Verdict::JudgeError ||
        (passed && (!is_full_ || tested.run.stats.errors.empty())))
      return;
    auto view = view_of(tested, TestData(problem.tests[test], problem).as_case(), source);
    const std::lock_guard lock(mutex_);
    if (size_ > kMostInAll.count)
      view = "  Left out, since " + to_string(kMostInAll) + " are shown already\n";
    size_ += view.size();
    views_[test] = std::move(view);
  };
}

std::string TestViews::block(std::string_view heading, std::string_view text,
                             bool keeps_colour) const {
  if (text.empty()) return fmt::format("  {} nothing\n", style_.bold(heading));
  const auto lines = replace_all(text, "\r\n", "\n");
  auto shown = indented(keeps_colour ? coloured(lines, style_) : printable(lines, true), "    ");
  if (contains(shown, "\x1b")) shown += "\x1b[0m";
  return fmt::format("  {}\n{}", style_.bold(heading), shown);
}

std::string TestViews::view_of(const TestRun& tested, const Case& test,
                               const engine::Source& source) const {
  const Verdict verdict = tested.decision.verdict;
  const bool is_runaway = verdict == Verdict::TimeLimit || verdict == Verdict::OutputLimit;
  const auto part = [&](std::string_view heading, std::string_view whole, std::size_t most,
                        bool keeps_colour) {
    const auto shown = cut(whole, most);
    return block(heading, shown, keeps_colour) +
           (shown.size() < whole.size()
                ? style_.faint("    … of " + to_string(Bytes{whole.size()})) + "\n"
                : "");
  };
  const auto errors =
      is_full_ ? tested.run.errors.view() : std::string_view(tested.run.stats.errors);
  std::size_t most = is_runaway ? kOfARunaway.count : kMostInAll.count;
  std::string text;
  if (!is_full_) {
    auto detail = detail_of(tested, test, source);
    detail.errors = {};
    text = inputs_text(detail, style_) + outputs_text(detail, true, style_);
    const auto lines = split_lines(cut(errors, kFewBytes.count));
    most = lines.size() > kFewLines ? lines[kFewLines].data() - errors.data() : kFewBytes.count;
  } else if (verdict != Verdict::Accepted) {
    text = part("Input:", test.input, kMostInAll.count, false);
    if (tested.has_answer)
      text += part("Expected:", test.answer.value_or(""), kMostInAll.count, false);
    text += tested.run.dialogue ? block("End of the dialogue:", tested.run.dialogue->transcript)
                                : part("Output:", tested.run.output.view(), most, false);
  }
  return errors.empty() ? text : text + part("Standard error:", errors, most, true);
}

std::string TestViews::text(const SubmissionResult& result) const {
  std::string text;
  std::size_t shown = 0;
  for (const auto& [index, view] : views_) {
    if (index >= result.tests.size() || !result.tests[index].ran) continue;
    if (!is_full_ && ++shown > kFewFailures)
      return text + style_.faint("--full shows every failure in full") + "\n";
    const TestResult& test = result.tests[index];
    text += fmt::format("Test {}: {}\n", style_.bold(printable(test.name)),
                        verdict_text(test.verdict, style_)) +
            indented(test.message, "  ") + view + "\n";
  }
  return text;
}

std::string test_rows(const SubmissionResult& result, const Style& style) {
  std::vector<Strings> rows;
  for (const auto& test : result.tests) {
    if (test.ran)
      rows.push_back({printable(test.name), to_string(test.cpu), to_string(test.memory)});
  }
  const auto aligned = table(rows);
  const auto lines = split_lines(aligned);
  auto line = lines.begin();
  std::string text;
  for (const auto& test : result.tests) {
    if (test.ran)
      text += fmt::format(
          "  {} {}\n", style.as(test.verdict, fmt::format("{:4}", code_of(test.verdict))), *line++);
  }
  return text;
}

}  // namespace grader::judge
