#include "judge/referee.hpp"

namespace grader {

Referee::Referee(Pipeline& /*pipeline*/, const Problem& problem) : problem_(problem) {}

const CheckRule& Referee::rule_for(const Case& test) const {
  return problem_.check_of(test.setup != nullptr ? *test.setup : problem_.setup);
}

Trial Referee::try_case(const Program& program, Sandbox& sandbox, const Case& test,
                        const Limits& limits, const RunHooks& hooks) const {
  Trial trial{program.run(sandbox, limits, test.input, {}, hooks), {}};
  auto& evidence = trial.run.evidence;
  if (!evidence.errors.empty()) evidence.errors = program.with_own_names(evidence.errors);
  trial.decision = decide(evidence, trial.run.output.view(), test.answer, limits,
                          program.language(), rule_for(test));
  return trial;
}

Trial Referee::try_alone(const Program& program, Sandbox& sandbox, const Case& test,
                         const Limits& limits) const {
  auto trial = try_case(program, sandbox, test, limits);
  if (!deserves_rerun(trial.run.evidence, limits, false)) return trial;
  return try_case(program, sandbox, test, limits);
}

Decision Referee::check(Sandbox& /*sandbox*/, const Case& test, std::string_view output) const {
  const auto mismatch =
      test.answer ? check_output(output, *test.answer, rule_for(test)) : std::nullopt;
  return mismatch ? Decision{Verdict::WrongAnswer, mismatch->message, mismatch} : Decision();
}

}  // namespace grader
