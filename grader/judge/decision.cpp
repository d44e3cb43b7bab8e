#include "judge/decision.hpp"

#include <fmt/format.h>

#include <csignal>

#include "engine/ending.hpp"
#include "judge/staff_note.hpp"

namespace grader::judge {
namespace {

Decision crashed(const std::string& crash, const std::string& ending,
                 const engine::Language& language) {
  const auto shown = printable(cut(crash, 300));
  if (language.out_of_memory && language.out_of_memory->find(crash)) {
    return {Verdict::MemoryLimit, "an allocation was refused: " + shown};
  }
  return {Verdict::RuntimeError, crash.empty() ? ending : ending + ": " + shown};
}

}  // namespace

std::string crash_in(const engine::RunStats& run, const engine::Language& language) {
  if (run.errors.empty() || (language.crashes_by_signal && run.signal != SIGABRT)) return {};
  for (const auto& pattern : language.crashes) {
    // The last report, since a program may have printed exceptions that it caught.
    std::string crash;
    std::string_view rest = run.errors;
    constexpr int kMostReports = 200;
    for (int i = 0; i < kMostReports; ++i) {
      const auto match = pattern.find(rest);
      const auto at = match ? rest.find(match->front()) : std::string_view::npos;
      if (match) crash = match->back();
      if (at == std::string_view::npos || match->front().empty()) break;
      rest.remove_prefix(at + match->front().size());
    }
    if (!crash.empty()) return crash;
  }
  return {};
}

std::optional<Decision> run_failure(const engine::RunStats& run, const engine::Limits& limits,
                                    const engine::Language& language) {
  const auto ending = [&](Verdict verdict) {
    return Decision{verdict, engine::describe_ending(run, limits)};
  };
  // Limits come first: our own kill also looks like a crash.
  if (run.stop == engine::Stop::Memory || run.peak_memory > limits.memory) {
    return ending(Verdict::MemoryLimit);
  }
  if (run.stop == engine::Stop::Output || run.stop == engine::Stop::Scratch)
    return ending(Verdict::OutputLimit);
  if (run.stop == engine::Stop::Cpu || run.stop == engine::Stop::Wall || run.cpu > limits.cpu) {
    return ending(Verdict::TimeLimit);
  }
  if (run.stop == engine::Stop::Starved || run.stop == engine::Stop::Cancelled)
    return ending(Verdict::JudgeError);
  if (run.stop != engine::Stop::None) return ending(Verdict::RuntimeError);
  if (run.succeeded()) return std::nullopt;

  // Using the null pointer that a refused allocation returned is the usual end of such a program.
  if (run.refused_memory > limits.memory && run.signal == SIGSEGV) {
    return Decision{Verdict::MemoryLimit, fmt::format("asked for {} of memory, which was refused",
                                                      to_string(run.refused_memory))};
  }
  return crashed(crash_in(run, language), engine::describe_ending(run, limits), language);
}

std::optional<Decision> ending_failure(engine::RunStats run, std::string_view errors,
                                       const engine::Limits& limits,
                                       const engine::Language& language,
                                       const problem::TestSetup& setup, bool ignores_case) {
  const auto code = run.exit_code;
  // An uncaught exception exits with 1 too, but handles nothing.
  if (code != 0 && !crash_in(run, language).empty()) return run_failure(run, limits, language);
  if (setup.exit_code != 0 && run.signal == 0) run.exit_code = 0;
  if (auto failure = run_failure(run, limits, language)) return failure;
  if (code != setup.exit_code)
    return Decision{Verdict::WrongAnswer,
                    fmt::format("expected the exit code {}, got {}", setup.exit_code, code)};
  const bool is_said = ignores_case ? contains(lower(errors), lower(setup.stderr_contains))
                                    : contains(errors, setup.stderr_contains);
  if (is_said) return std::nullopt;
  return Decision{
      .verdict = Verdict::WrongAnswer,
      .message = "standard error lacks " + quote(setup.stderr_contains),
      .hint = errors.empty() ? "print it to stderr (std::cerr, System.err, sys.stderr)" : ""};
}

Decision compare(std::string_view output, std::string_view answer, const problem::CheckRule& rule) {
  const auto mismatch = check_output(output, answer, rule);
  return mismatch ? Decision{Verdict::WrongAnswer, mismatch->message, mismatch} : Decision();
}

void report_dead_thread(Decision& decision, const engine::RunStats& run,
                        const engine::Language& language) {
  if (decision.verdict != Verdict::WrongAnswer || !contains(run.errors, "Exception in thread"))
    return;
  const auto crash = crash_in(run, language);
  if (!crash.empty()) decision = crashed(crash, "a thread died", language);
}

void note_denied_call(Decision& decision, const engine::RunStats& run) {
  if (run.refused_call.empty() || run.stop == engine::Stop::ForbiddenCall) return;
  const bool starts_process = contains({"clone", "fork", "vfork"}, run.refused_call);
  const auto end = std::min(decision.message.find(kStaffNote), decision.message.size());
  decision.message.insert(end, fmt::format("{}the sandbox denied its system call {}{}",
                                           decision.message.empty() ? "" : "; ", run.refused_call,
                                           starts_process ? " (fork: a new process)" : ""));
}

bool needs_rerun(const engine::RunStats& run, const engine::Limits& limits, bool was_concurrent) {
  const bool kept_waiting = run.wall - run.cpu - run.idle > run.wall / 8;
  switch (run.stop) {
    case engine::Stop::None:  // a SIGKILL that is not ours may be the kernel's, short of memory
      return run.cpu > limits.cpu || run.signal == SIGKILL;
    case engine::Stop::Cpu:
      return was_concurrent || kept_waiting;
    case engine::Stop::Wall:
      return kept_waiting;
    case engine::Stop::Starved:
      return true;
    default:
      return false;
  }
}

}  // namespace grader::judge
