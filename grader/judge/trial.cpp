#include "judge/trial.hpp"

#include "base/log.hpp"
#include "compile/scanning.hpp"

namespace grader {

TestResult Trial::result(const std::string& name) const {
  return {.name = name,
          .verdict = decision.verdict,
          .cpu = run.evidence.cpu,
          .wall = run.evidence.wall,
          .memory = run.evidence.peak_memory,
          .message = decision.message};
}

Limits limits_for(const Language& language, const Problem& problem) {
  const Limits limits = problem.package ? problem.limits : language.allowance.apply(problem.limits);
  if (stack_for(limits) < limits.memory) {
    log::warn(
        "this host allows a stack of only {}, less than the memory limit, so deep recursion "
        "may crash; raise the hard limit (ulimit -Hs)",
        to_string(stack_for(limits)));
  }
  return limits;
}

FailureDetail detail_of(const Trial& trial, const Case& test, const Source& source) {
  constexpr std::size_t kInputLines = 12;
  constexpr std::size_t kOutputLines = 7;
  const auto& mismatch = trial.decision.mismatch;
  const auto& errors = trial.run.evidence.errors;
  FailureDetail detail{
      .input = excerpt_of(test.input, kInputLines),
      .expected = excerpt_of(test.answer.value_or(""), kOutputLines,
                             mismatch ? std::optional(mismatch->answer_offset) : std::nullopt),
      .output = excerpt_of(trial.run.output.view(), kOutputLines,
                           mismatch ? std::optional(mismatch->output_offset) : std::nullopt),
      .errors = excerpt_of(errors, kInputLines),
      .hints = hints_for(source, trial.decision.verdict, errors)};
  if (mismatch && !mismatch->hint.empty() && detail.hints.empty()) detail.hints = {mismatch->hint};
  return detail;
}

Strings hints_for(const Source& source, Verdict verdict, std::string_view errors) {
  Strings hints;
  for (const auto& hint : source.language->hints) {
    if (!hint.verdicts.empty() && !contains(hint.verdicts, code_of(verdict))) continue;
    if (hint.errors && !hint.errors->find(errors)) continue;
    if (hint.source && !hint.source->find(active_code(source.files.front().text))) continue;
    hints.push_back(hint.text);
  }
  return hints;
}

}  // namespace grader
