#include "judge/referee.hpp"

#include <fmt/core.h>

#include "base/hash.hpp"
#include "problem/solution_run.hpp"
#include "problem/test_builder.hpp"
#include "sandbox/host_fault.hpp"

namespace grader {
namespace {

Decision lacking_output(const Problem& problem) {
  return {.verdict = Verdict::WrongAnswer,
          .message = "the program did not write " + printable(problem.output_file),
          .hint = printable(fmt::format(
              "this problem reads {} and takes the output from the file {}, named exactly so",
              problem.input_file.empty() ? "standard input" : "the file " + problem.input_file,
              problem.output_file))};
}

}  // namespace

Referee::Referee(Pipeline& pipeline, const Problem& problem) : problem_(problem) {
  if (!problem.interactor.empty())
    interactor_.emplace(pipeline, problem, Arbiter::Role::Interactor);
  // Only testlib's interactors leave something to check.
  if (!problem.checker.empty() && (!interactor_ || problem.protocol == Protocol::Testlib)) {
    checker_.emplace(pipeline, problem, Arbiter::Role::Checker);
  }
}

std::string Referee::key(Pipeline& pipeline, const Problem& problem) {
  if (!problem.has_judging_program() && !problem.package && runs_plainly(problem, problem.setup)) {
    return problem.rules_key();
  }
  Key key("referee");
  key.add(problem.rules_key()).add(key_of(problem, problem.setup));
  for (const auto* file : {&problem.checker, &problem.interactor}) {
    key.add(file->empty() ? "none" : "program");
    if (file->empty()) continue;
    const auto source = pipeline.load_tool(*file);
    key.add(pipeline.compiler().key(source)).add_each(source.language->run);
  }
  key.add(
      fmt::format("{} {}", static_cast<int>(problem.protocol), problem.checker_points.value_or(0)));
  if (const auto& package = problem.package) {
    key.add(fmt::format("{} {} {} {}", package->is_legacy, package->is_scored,
                        package->output_counts_errors,
                        package->code_limit.value_or(Bytes{}).count));
  }
  return key.digest();
}

std::string Referee::key_of(const Problem& problem, const TestSetup& setup) {
  const auto& rule = problem.check_of(setup);
  return Key("setup")
      .add(surroundings_key(problem, setup))
      .add_each(setup.checker_arguments)
      .add(fmt::format("{} {} {}", describe(rule), rule.ignores_case, rule.exact_spacing))
      .digest();
}

Trial Referee::try_case(const Program& program, Sandbox& sandbox, const Case& test,
                        const Limits& limits, const RunHooks& hooks) const {
  return attempt(program, sandbox, test, limits, hooks, true);
}

Trial Referee::try_alone(const Program& program, Sandbox& sandbox, const Case& test,
                         const Limits& limits) const {
  auto trial = try_case(program, sandbox, test, limits);
  if (!deserves_rerun(trial.run.evidence, limits, false)) return trial;
  return try_case(program, sandbox, test, limits);
}

Trial Referee::examine(const Program& program, Sandbox& sandbox, const Case& test,
                       const Limits& limits, const RunHooks& hooks) const {
  return attempt(program, sandbox, test, limits, hooks, false);
}

Trial Referee::attempt(const Program& program, Sandbox& sandbox, const Case& test,
                       const Limits& limits, RunHooks hooks, bool own_names) const {
  std::optional<Partner> partner;
  if (interactor_) hooks.partner = &partner.emplace(interactor_->as_partner(test));
  hooks.output_counts_errors = problem_.package && problem_.package->output_counts_errors;
  auto solution =
      run_solution(program, problem_, test.setup_in(problem_), sandbox, limits, test.input, hooks);
  // A large file is mapped and not copied, so an edit would reach the comparison too.
  if (test.test != nullptr) require_unchanged(problem_, *test.test);
  Trial trial{.run = std::move(solution.run),
              .has_answer = !interactor_ && test.answer && !(checker_ && test.answer->empty()),
              .uses_files = problem_.uses_files()};
  auto& evidence = trial.run.evidence;
  const Language& language = program.language();
  if (own_names && !evidence.errors.empty())
    evidence.errors = program.with_own_names(evidence.errors);

  auto failure = run_failure(evidence, limits, language);
  if (trial.run.dialogue) {
    trial.decision = settle(sandbox, test, trial.run, std::move(failure), hooks);
  } else if (failure) {
    trial.decision = std::move(*failure);
  } else {
    // Before a checker's run empties the scratch folder.
    const auto fault = checker_ ? host_fault(evidence, limits, sandbox.scratch()) : "";
    trial.decision = solution.lacks_output
                         ? lacking_output(problem_)
                         : check_text(sandbox, test, trial.run.output.view(), hooks);
    if (trial.decision.verdict != Verdict::Accepted && !fault.empty()) throw JudgeError(fault);
    blame_dead_thread(trial.decision, evidence, language);
  }
  if (trial.decision.verdict != Verdict::Accepted) {
    if (test.test != nullptr) require_unchanged(problem_, *test.test);
    require_no_host_fault(evidence, limits, sandbox.scratch());
  }
  note_denied_call(trial.decision, evidence);
  // It may have been the checker that was stopped.
  if (trial.decision.verdict == Verdict::JudgeError && hooks.cancelled && hooks.cancelled()) {
    evidence.stop = Stop::Cancelled;
  }
  return trial;
}

// The interactor never hears the end of a run that failed, so what it rejects came before that.
Decision Referee::settle(Sandbox& sandbox, const Case& test, const Run& run,
                         std::optional<Decision> failure, const RunHooks& hooks) const {
  const Dialogue& dialogue = *run.dialogue;
  if (dialogue.partner_was_kept_busy) {
    return failure.value_or(Decision{
        .verdict = Verdict::TimeLimit,
        .message = fmt::format("the dialogue was still going on after {}",
                               to_string(dialogue.partner.wall)),
        .hint = "the program keeps asking the interactor; look for a loop that never ends"});
  }
  auto ruling = interactor_->ruling(dialogue.partner, dialogue.folder);
  if (!failure) return then_check_log(sandbox, test, std::move(ruling), dialogue.folder, hooks);
  const bool was_left_waiting =
      !dialogue.partner_ended_first && dialogue.partner.stop != Stop::None;
  if (!was_left_waiting && !ruling.earns_something()) return ruling;
  if (run.evidence.stop == Stop::Wall && was_left_waiting) {
    failure->hint =
        "the interactor was waiting for the program; flush the output after each line "
        "(fflush(stdout), std::endl, System.out.flush(), print(..., flush=True)), and read no more "
        "than the interactor sends";
  }
  return std::move(*failure);
}

Decision Referee::then_check_log(Sandbox& sandbox, const Case& test, Decision ruling,
                                 const fs::path& folder, const RunHooks& hooks) const {
  if (!checker_ || !test.answer || !ruling.earns_something()) return ruling;
  auto second = checker_->judge(sandbox, test, Arbiter::log_in(folder).view(), hooks.cancelled);
  // Where both give points, the lower count.
  const bool is_lower =
      !second.earns_something() || second.share.value_or(1) < ruling.share.value_or(1);
  return is_lower ? second : ruling;
}

Decision Referee::check_text(Sandbox& sandbox, const Case& test, std::string_view output,
                             const RunHooks& hooks) const {
  if (!test.answer) return {};
  if (checker_) return checker_->judge(sandbox, test, output, hooks.cancelled);
  return compare(output, *test.answer, problem_.check_of(test.setup_in(problem_)));
}

Decision Referee::check(Sandbox& sandbox, const Case& test, std::string_view output) const {
  if (!interactor_) return check_text(sandbox, test, output, {});
  auto ruling = interactor_->judge(sandbox, test, output);
  return then_check_log(sandbox, test, std::move(ruling), sandbox.scratch(), {});
}

}  // namespace grader
