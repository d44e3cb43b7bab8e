#include "judge/checker_program.hpp"

#include <csignal>

#include "engine/ending.hpp"
#include "engine/sandbox/host_fault.hpp"
#include "judge/checker_protocols.hpp"
#include "problem/tools.hpp"

namespace grader::judge {
namespace {

// In its working folder, which no submission can reach.
constexpr const char* kGivenInput = "test.in";
constexpr const char* kGivenAnswer = "test.ans";
constexpr const char* kGivenOutput = "test.out";
constexpr const char* kFeedbackFolder = "feedback/";
constexpr const char* kNextInput = "nextpass.in";

const fs::path& file_of(const problem::ProblemSpec& problem, CheckerProgram::Role role) {
  return role == CheckerProgram::Role::Checker ? problem.checker : problem.interactor;
}

ValidatorFeedback feedback_in(const fs::path& folder) {
  const auto text_of = [&](const char* name) -> std::optional<std::string> {
    const auto file = read_own_file(folder / name);
    if (!file) return std::nullopt;
    return std::string(cut(file->view(), kibibytes(16).count));
  };
  const auto next = read_own_file(folder / kNextInput);
  return {text_of("judgemessage.txt"), text_of("teammessage.txt"), text_of("score.txt"),
          text_of("score_multiplier.txt"),
          next ? std::optional<std::string>(next->view()) : std::nullopt};
}

// Python and Java exit with 1 after an exception, which would pass for a rejection; and with 0 if
// only a thread died, which would pass for acceptance.
std::string death_of(const engine::RunStats& run, const engine::Language& language) {
  return run.errors.starts_with("Fatal Python error") ? run.errors : crash_in(run, language);
}

}  // namespace

CheckerProgram::CheckerProgram(engine::Job& job, const problem::ProblemSpec& problem, Role role,
                               bool hurries)
    : problem_(problem),
      role_(role),
      who_((role == Role::Checker ? "the checker " : "the interactor ") +
           file_of(problem, role).filename().string()),
      program_(job.build_tool(problem::load_tool(job, problem, file_of(problem, role)), hurries)) {}

engine::Limits CheckerProgram::limits() const {
  engine::Limits limits = problem::tool_limits(problem_.limits);
  limits.cpu = std::max<Duration>(std::chrono::seconds(10), problem_.limits.cpu * 5);
  limits.cpu = problem_.validation_time.value_or(limits.cpu);
  limits.scratch.count += 3 * problem::ProblemSpec::kMaxTestSize.count;
  return limits;
}

Strings CheckerProgram::arguments(const Case& test) const {
  if (problem_.protocol == problem::Protocol::Testlib)
    return {kGivenInput, kGivenOutput, kGivenAnswer};
  if (problem_.protocol == problem::Protocol::Cms) return {kGivenInput, kGivenAnswer, kGivenOutput};
  Strings words{kGivenInput, kGivenAnswer, kFeedbackFolder};
  const auto& own = test.setup_in(problem_).checker_arguments;
  words.insert(words.end(), own.begin(), own.end());
  return words;
}

void CheckerProgram::lay_out(const fs::path& folder, const Case& test) const {
  write_file(folder / kGivenInput, test.input);
  write_file(folder / kGivenAnswer, test.answer.value_or(""));
  if (problem_.protocol == problem::Protocol::Kattis) make_folders(folder / kFeedbackFolder);
  if (test.feedback == nullptr) return;
  for (const auto& [name, bytes] : *test.feedback)
    write_file(folder / kFeedbackFolder / name, bytes);
}

Decision CheckerProgram::judge(engine::Sandbox& sandbox, const Case& test, std::string_view output,
                               const std::function<bool()>& cancelled) const {
  const bool reads_file = problem_.protocol != problem::Protocol::Kattis && role_ == Role::Checker;
  const auto prepare = [&](const fs::path& folder) {
    lay_out(folder, test);
    if (reads_file) write_file(folder / kGivenOutput, output);
  };
  const auto run = program_.run(sandbox, limits(), reads_file ? "" : output, arguments(test),
                                {.prepare = prepare, .cancelled = cancelled});
  auto decision = decision_on(run.stats, test, sandbox.scratch(), run.output.view());
  decision.printed_number = parse_number(trim(cut(run.output.view(), 100)));
  if (decision.verdict == Verdict::JudgeError)
    engine::require_no_host_fault(run.stats, limits(), sandbox.scratch());
  return decision;
}

engine::Partner CheckerProgram::as_partner(const Case& test) const {
  const auto is_final = [this, &test](const engine::RunStats& run) {
    if (problem_.protocol == problem::Protocol::Kattis) return run.exit_code != 42;
    return !decision_on(run, test, {}).earns_something();
  };
  return {program_.command(limits(), arguments(test)),
          [this, &test](const fs::path& folder) { lay_out(folder, test); }, is_final,
          problem_.protocol == problem::Protocol::Kattis};
}

Decision CheckerProgram::decision_on(const engine::RunStats& run, const Case& test,
                                     const fs::path& folder, std::string_view printed) const {
  const auto errors = program_.with_own_names(run.errors);
  if (problem_.checker_errors_reject && run.stop == engine::Stop::None &&
      (run.exit_code != 0 || run.signal == SIGABRT))
    return testlib_decision(who_, 1, errors, {});
  if (run.stop != engine::Stop::None || run.signal != 0) {
    return tool_fault(who_, engine::describe_ending(run, limits()), errors);
  }
  // No runtime ends with 42 or 43, so an exception on stderr is then one that was caught.
  const bool has_decided = problem_.protocol == problem::Protocol::Kattis &&
                           (run.exit_code == 42 || run.exit_code == 43);
  if (const auto death = death_of(run, program_.language()); !has_decided && !death.empty()) {
    return tool_fault(who_, "it died of an error", program_.with_own_names(death));
  }
  if (problem_.protocol == problem::Protocol::Testlib) {
    const auto& own = test.setup_in(problem_).checker_points;
    return testlib_decision(who_, run.exit_code, errors,
                            problem_.checker_points ? problem_.checker_points : own);
  }
  if (problem_.protocol == problem::Protocol::Cms)
    return cms_decision(who_, run.exit_code, printed, errors);
  return kattis_decision(who_, run.exit_code, errors, feedback_in(folder / kFeedbackFolder),
                         problem_.score_files);
}

Feedback CheckerProgram::feedback_for_next_pass(const fs::path& folder) {
  Feedback kept;
  const auto top = folder / kFeedbackFolder;
  std::error_code error;
  for (fs::recursive_directory_iterator each(top, error), end; !error && each != end;
       each.increment(error)) {
    const auto file = read_own_file(each->path());
    if (file) kept[each->path().lexically_relative(top)] = file->view();
  }
  kept.erase(kNextInput);
  return kept;
}

Contents CheckerProgram::log_in(const fs::path& folder) {
  auto log = read_own_file(folder / kGivenOutput);
  return log ? std::move(*log) : Contents();
}

}  // namespace grader::judge
