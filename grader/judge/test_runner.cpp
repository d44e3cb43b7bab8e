#include "judge/test_runner.hpp"

#include <fmt/format.h>

#include "base/hash.hpp"
#include "engine/sandbox/host_fault.hpp"
#include "judge/checker_protocols.hpp"
#include "judge/unit_report.hpp"
#include "problem/solution_run.hpp"
#include "problem/test_builder.hpp"

namespace grader::judge {
namespace {

Decision lacking_output(const problem::ProblemSpec& problem) {
  return {.verdict = Verdict::WrongAnswer,
          .message = "the program did not write " + printable(problem.output_file),
          .hint = printable(fmt::format(
              "this problem reads {} and takes the output from the file {}, named exactly so",
              problem.input_file.empty() ? "standard input" : "the file " + problem.input_file,
              problem.output_file))};
}

}  // namespace

TestRunner::TestRunner(engine::Job& job, const problem::ProblemSpec& problem, bool hurries)
    : problem_(problem) {
  if (!problem.interactor.empty())
    interactor_.emplace(job, problem, CheckerProgram::Role::Interactor);
  // Only testlib's interactors leave something to check.
  if (!problem.checker.empty() &&
      (!interactor_ || problem.protocol == problem::Protocol::Testlib)) {
    checker_.emplace(job, problem, CheckerProgram::Role::Checker, hurries);
  }
}

// Cleaning a test changes its bytes, as by adding a last newline, and a program may count them. So
// one that fails gets a second try on the files as they are stored.
TestRun TestRunner::run(const engine::Program& program, engine::Sandbox& sandbox, const Case& test,
                        const RunPlan& plan) const {
  auto tested = run_timed(program, sandbox, test, plan);
  const Verdict verdict = tested.decision.verdict;
  if (verdict != Verdict::WrongAnswer && verdict != Verdict::RuntimeError) return tested;
  const auto stored = uncleaned_files_of(test);
  if (!stored) return tested;
  const auto& [input, answer] = *stored;

  auto again =
      run_timed(program, sandbox, {input.view(), test.answer, test.setup, test.test}, plan);
  const bool printed_wrongly =
      again.decision.verdict == Verdict::WrongAnswer && again.run.stats.succeeded();
  if (printed_wrongly && !problem_.is_dialogue() && answer.view() != test.answer) {
    again.decision =
        check(sandbox, {input.view(), answer.view(), test.setup}, again.run.output.view());
  }
  const bool counts = again.decision.verdict == Verdict::Accepted || again.was_cancelled();
  return counts ? std::move(again) : std::move(tested);
}

TestRun TestRunner::run_timed(const engine::Program& program, engine::Sandbox& sandbox,
                              const Case& test, const RunPlan& plan) const {
  auto best = run_passes(program, sandbox, test, plan);
  if (!plan.may_rerun) return best;
  const engine::Sandbox::Alone alone(sandbox);
  const bool is_trusted = best.decision.verdict == Verdict::Accepted ||
                          (plan.trusts_timeouts && best.run.stats.stop == engine::Stop::Cpu);
  if (!is_trusted && needs_rerun(best.run.stats, plan.limits, best.run.was_concurrent)) {
    best = run_passes(program, sandbox, test, plan);
  }
  constexpr int kMostReruns = 2;
  for (int i = 0; i < kMostReruns && best.run.stats.stop == engine::Stop::None &&
                  best.run.stats.cpu > plan.rerun_above;
       ++i) {
    auto again = run_passes(program, sandbox, test, plan);
    if (again.run.stats.cpu < best.run.stats.cpu) best = std::move(again);
  }
  return best;
}

// Each pass is a fresh run with the full limits. The last decides, and the highest usage counts.
TestRun TestRunner::run_passes(const engine::Program& program, engine::Sandbox& sandbox,
                               const Case& test, const RunPlan& plan) const {
  auto tested = run_once(program, sandbox, test, plan);
  for (std::size_t pass = 2; tested.decision.next_input; ++pass) {
    if (pass > problem_.most_passes) {
      tested.decision =
          tool_fault("the output validator",
                     problem_.most_passes == 1
                         ? "it wrote nextpass.in, but the problem's type is not multi-pass"
                         : fmt::format("it asks for more than {} passes", problem_.most_passes));
      break;
    }
    const auto before = std::move(tested);
    const auto feedback = CheckerProgram::feedback_for_next_pass(
        before.run.dialogue ? before.run.dialogue->folder : sandbox.scratch());
    tested = run_once(program, sandbox,
                      {*before.decision.next_input, test.answer, test.setup, test.test, &feedback},
                      plan);
    auto& stats = tested.run.stats;
    stats.cpu = std::max(stats.cpu, before.run.stats.cpu);
    stats.peak_memory = std::max(stats.peak_memory, before.run.stats.peak_memory);
    if (!tested.decision.earns_something())
      tested.decision.message.insert(0, fmt::format("in pass {}: ", pass));
  }
  return tested;
}

TestRun TestRunner::run_once(const engine::Program& program, engine::Sandbox& sandbox,
                             const Case& test, const RunPlan& plan) const {
  const engine::Limits& limits = plan.limits;
  const auto& setup = test.setup_in(problem_);
  engine::RunHooks hooks{.cancelled = plan.cancelled,
                         .output_counts_errors = problem_.output_counts_errors,
                         .adjust = plan.adjust,
                         .keeps_errors = plan.keeps_errors || !setup.stderr_contains.empty()};
  if (plan.on_output) {
    hooks.on_output = [&](std::string_view output, std::string_view errors) {
      plan.on_output(output, program.with_own_names(errors));
    };
  }
  const auto unit = setup.unit ? std::optional<UnitReport>(*setup.unit) : std::nullopt;
  if (unit) hooks.prepare = [&](const fs::path& scratch) { unit->prepare(scratch); };
  std::optional<engine::Partner> partner;
  if (interactor_) hooks.partner = &partner.emplace(interactor_->as_partner(test));

  auto solution =
      problem::run_solution(program, problem_, setup, sandbox, limits, test.input, hooks);
  if (solution.run.stats.stop == engine::Stop::Cancelled)
    return {.run = std::move(solution.run), .decision = {Verdict::JudgeError}};
  // A large file is mapped and not copied, so an edit would reach the comparison too.
  if (test.test != nullptr) problem::require_unchanged(problem_, *test.test);
  TestRun tested{
      .run = std::move(solution.run),
      .has_answer = !unit && !problem_.is_dialogue() && test.answer &&
                    !((checker_ || problem_.check_of(setup).accepts_any) && test.answer->empty()),
      .uses_files = problem_.uses_files()};
  auto& stats = tested.run.stats;
  const engine::Language& language = program.language();
  if (!plan.keeps_compiled_names && !stats.errors.empty())
    stats.errors = program.with_own_names(stats.errors);
  if (plan.keeps_errors && (tested.run.dialogue || !plan.keeps_compiled_names))
    tested.run.errors = Contents(
        tested.run.dialogue ? stats.errors : program.with_own_names(tested.run.errors.view()));

  const auto errors = hooks.keeps_errors ? tested.run.errors.view() : stats.errors;
  auto failure = setup.asks_for_ending() ? ending_failure(stats, errors, limits, language, setup,
                                                          problem_.check.ignores_case)
                                         : run_failure(stats, limits, language);
  if (tested.run.dialogue) {
    tested.decision = decide_dialogue(sandbox, test, tested.run, std::move(failure), hooks);
  } else if (failure) {
    tested.decision = std::move(*failure);
  } else if (unit) {
    tested.decision = unit->decision(sandbox.scratch());
  } else {
    // Before a checker's run empties the scratch folder.
    const auto fault = checker_ ? engine::host_fault(stats, limits, sandbox.scratch()) : "";
    tested.decision = solution.lacks_output
                          ? lacking_output(problem_)
                          : check_text(sandbox, test, tested.run.output.view(), hooks);
    if (tested.decision.verdict != Verdict::Accepted && !fault.empty()) throw HostError(fault);
    report_dead_thread(tested.decision, stats, language);
  }
  if (tested.decision.verdict != Verdict::Accepted) {
    if (test.test != nullptr) problem::require_unchanged(problem_, *test.test);
    engine::require_no_host_fault(stats, limits, sandbox.scratch());
  }
  note_denied_call(tested.decision, stats);
  // It may have been the checker that was stopped.
  if (tested.decision.verdict == Verdict::JudgeError && hooks.cancelled && hooks.cancelled()) {
    stats.stop = engine::Stop::Cancelled;
  }
  return tested;
}

// The interactor never hears the end of a run that failed, so what it rejects came before that.
Decision TestRunner::decide_dialogue(engine::Sandbox& sandbox, const Case& test,
                                     const engine::Run& run, std::optional<Decision> failure,
                                     const engine::RunHooks& hooks) const {
  const engine::InteractiveRun& dialogue = *run.dialogue;
  if (dialogue.partner_was_kept_busy) {
    return failure.value_or(Decision{
        .verdict = Verdict::TimeLimit,
        .message = fmt::format("the dialogue was still going on after {}",
                               to_string(dialogue.partner.wall)),
        .hint = "the program keeps asking the interactor; look for a loop that never ends"});
  }
  auto first = interactor_->decision_on(dialogue.partner, test, dialogue.folder);
  if (!failure) return then_check_log(sandbox, test, std::move(first), dialogue.folder, hooks);
  const bool was_left_waiting =
      !dialogue.partner_ended_first && dialogue.partner.stop != engine::Stop::None;
  if (!was_left_waiting && !first.earns_something()) return first;
  if (run.stats.stop == engine::Stop::Wall && was_left_waiting) {
    failure->hint =
        "the interactor was waiting for the program; flush the output after each line "
        "(fflush(stdout), std::endl, System.out.flush(), print(..., flush=True)), and read no more "
        "than the interactor sends";
  }
  return std::move(*failure);
}

Decision TestRunner::then_check_log(engine::Sandbox& sandbox, const Case& test, Decision first,
                                    const fs::path& folder, const engine::RunHooks& hooks) const {
  if (!checker_ || !test.answer || !first.earns_something()) return first;
  auto second =
      checker_->judge(sandbox, test, CheckerProgram::log_in(folder).view(), hooks.cancelled);
  // Where both give points, the lower count.
  const bool is_lower =
      !second.earns_something() || second.share.value_or(1) < first.share.value_or(1);
  return is_lower ? second : first;
}

Decision TestRunner::check_text(engine::Sandbox& sandbox, const Case& test, std::string_view output,
                                const engine::RunHooks& hooks) const {
  if (!test.answer) return {};
  if (checker_) return checker_->judge(sandbox, test, output, hooks.cancelled);
  return compare(output, *test.answer, problem_.check_of(test.setup_in(problem_)));
}

Decision TestRunner::check(engine::Sandbox& sandbox, const Case& test,
                           std::string_view output) const {
  if (!interactor_) return check_text(sandbox, test, output, {});
  auto first = interactor_->judge(sandbox, test, output);
  return then_check_log(sandbox, test, std::move(first), sandbox.scratch(), {});
}

}  // namespace grader::judge
