#include "judge/test_run.hpp"

#include <fmt/format.h>
#include "base/colour_text.hpp"
#include "base/warning.hpp"
#include "engine/language/source_scan.hpp"
#include "judge/check/check.hpp"
#include "problem/formats/test_setup.hpp"
#include "problem/solution_run.hpp"
#include "problem/test_builder.hpp"

namespace grader::judge {
namespace {

std::string_view last_lines(std::string_view text, std::size_t count) {
  const auto lines = split_lines(text);
  return lines.size() <= count ? text
                               : text.substr(lines[lines.size() - count].data() - text.data());
}

// The least of the usual ones under which the output would pass; null if there is none.
const char* tolerance_for(std::string_view output, std::string_view answer,
                          const Mismatch& mismatch) {
  const auto is_real = [](std::string_view rest) {
    return contains(rest.substr(0, rest.find_first_of(" \n")), ".");
  };
  if (!is_real(output.substr(mismatch.output_offset)) &&
      !is_real(answer.substr(mismatch.answer_offset)))
    return nullptr;
  for (const char* tolerance : {"1e-9", "1e-6", "1e-4"}) {
    if (!check_output(output, answer, {problem::CheckKind::Float, tolerance, tolerance}))
      return tolerance;
  }
  return nullptr;
}

}  // namespace

std::optional<StoredTest> uncleaned_files_of(const Case& test) {
  if (test.test == nullptr || !test.test->has_stored_answer()) return std::nullopt;
  constexpr Bytes kMost = problem::ProblemSpec::kMaxTestSize;
  StoredTest stored{read_user_file(test.test->input, "test file", kMost),
                    read_user_file(test.test->answer, "test file", kMost)};
  if (stored.input.view() == test.input && stored.answer.view() == test.answer) return std::nullopt;
  return stored;
}

TestData::TestData(const problem::Test& test, const problem::ProblemSpec& problem)
    : test_(test), setup_(problem.setup_of(test)) {
  try {
    input_ = problem::read_test_file(test.input, problem.check_of(setup_), problem.encoding);
    answer_ = problem::read_test_file(test.answer, problem.check_of(setup_), problem.encoding);
  } catch (const InputError&) {
    problem::require_unchanged(problem, test);
    throw;
  }
  problem::require_unchanged(problem, test);
}

TestResult TestRun::result(const std::string& name) const {
  return {.name = name,
          .verdict = decision.verdict,
          .cpu = run.stats.cpu,
          .wall = run.stats.wall,
          .memory = run.stats.peak_memory,
          .message = decision.message,
          .share = decision.share,
          .points = decision.points};
}

engine::Limits limits_for(const engine::Language& language, const problem::ProblemSpec& problem) {
  const engine::Limits limits =
      problem.has_allowances ? language.allowance.apply(problem.limits) : problem.limits;
  if (engine::stack_for(limits) < limits.memory) {
    warn(fmt::format("this host allows a stack of only {}, less than the memory limit, so deep "
                     "recursion may crash",
                     to_string(engine::stack_for(limits))),
         "raise the hard limit (ulimit -Hs)");
  }
  return limits;
}

Strings near_limit_notes(const SubmissionResult& result) {
  Duration slowest{0};
  for (const auto& test : result.tests) {
    if (test.verdict == Verdict::Accepted) slowest = std::max(slowest, test.cpu);
  }
  if (slowest * 10 <= result.limits.cpu * 9) return {};
  return {fmt::format(
      "a test took {} of the {} time limit, so another run or another machine may give TLE",
      to_string(slowest), to_string(result.limits.cpu))};
}

std::vector<GivenPart> given_parts(const problem::TestSetup& setup, std::size_t lines) {
  constexpr std::size_t kMostParts = 8;
  std::vector<GivenPart> parts;
  if (!setup.arguments.empty())
    parts.push_back({"Arguments", excerpt_of(problem::command_line(setup.arguments), lines)});
  for (const auto& name : problem::files_of(setup)) {
    if (parts.size() == kMostParts) break;
    parts.push_back({"File " + printable(name.native()),
                     excerpt_of(problem::given_file(setup, name).view(), lines)});
  }
  return parts;
}

FailureDetail detail_of(const TestRun& tested, const Case& test, const engine::Source& source) {
  constexpr std::size_t kInputLines = 12;
  constexpr std::size_t kOutputLines = 7;
  const auto& mismatch = tested.decision.mismatch;
  const auto& errors = tested.run.stats.errors;
  FailureDetail detail{
      .input = excerpt_of(test.input, kInputLines),
      .expected = excerpt_of(test.answer.value_or(""), kOutputLines,
                             mismatch ? std::optional(mismatch->answer_offset) : std::nullopt),
      .output = excerpt_of(tested.run.output.view(), kOutputLines,
                           mismatch ? std::optional(mismatch->output_offset) : std::nullopt),
      .errors = excerpt_of(source.is_own ? without_colour(errors) : errors, kInputLines),
      .hints = hints_for(source, tested.decision.verdict, errors, tested.uses_files),
      .has_answer = tested.has_answer,
      .is_dialogue = tested.run.dialogue.has_value()};
  if (!detail.has_answer) detail.expected = {};
  if (test.setup != nullptr) detail.given = given_parts(*test.setup, kInputLines);
  if (tested.run.dialogue)
    detail.output =
        excerpt_of(last_lines(tested.run.dialogue->transcript, kInputLines), kInputLines);
  if (!tested.decision.hint.empty()) detail.hints.push_back(tested.decision.hint);
  // The note on an assumed encoding names no cause, so it does not displace this hint.
  const bool has_cause = detail.hints.size() > (source.assumed_encoding.empty() ? 0U : 1U);
  if (mismatch && !mismatch->hint.empty() && !has_cause)
    detail.hints.insert(detail.hints.begin(), mismatch->hint);
  if (mismatch && source.is_own && test.answer) {
    if (const char* tolerance = tolerance_for(tested.run.output.view(), *test.answer, *mismatch))
      detail.hints.push_back(
          fmt::format("the numbers differ only in their last digits; if the problem allows an "
                      "error, give --tolerance {0} --relative-tolerance {0}",
                      tolerance));
  }
  return detail;
}

Strings hints_for(const engine::Source& source, Verdict verdict, std::string_view errors,
                  bool uses_files) {
  Strings hints = source.remedies_for(errors);
  if (!hints.empty()) return hints;
  for (const auto& hint : source.language->hints) {
    if (uses_files && hint.needs_streams) continue;
    if (!hint.verdicts.empty() && !contains(hint.verdicts, code_of(verdict))) continue;
    if (hint.errors && !hint.errors->find(errors)) continue;
    if (hint.source &&
        !hint.source->find(engine::active_code(source.files.front().text, source.language->layout)))
      continue;
    hints.push_back(hint.text);
  }
  if (verdict != Verdict::Accepted && !source.assumed_encoding.empty())
    hints.push_back(assumption_note("the source is", source.assumed_encoding));
  return hints;
}

}  // namespace grader::judge
