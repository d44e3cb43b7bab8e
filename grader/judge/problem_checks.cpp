#include "judge/problem_checks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/warning.hpp"
#include "engine/cache_notes.hpp"
#include "judge/check/regex.hpp"
#include "judge/fingerprint.hpp"
#include "problem/inclusion.hpp"
#include "problem/saved_tests.hpp"
#include "problem/tools.hpp"

namespace grader::judge {
namespace {

using namespace std::chrono_literals;

Bytes size_on_disk(const fs::path& file) {
  std::error_code error;
  const auto size = fs::file_size(file, error);
  return {error ? 0 : size};
}

// Small ones first, since they are the cheapest to try.
std::vector<const problem::Test*> by_size(const problem::ProblemSpec& problem,
                                          const std::function<bool(const problem::Test&)>& wanted) {
  std::vector<const problem::Test*> tests;
  for (const auto test : problem::tests_by_size(problem)) {
    if (wanted(problem.tests[test])) tests.push_back(&problem.tests[test]);
  }
  return tests;
}

// Changes with all that bears on the reference's verdicts on those tests.
std::string soundness_key(engine::Job& job, const problem::ProblemSpec& problem,
                          const engine::Source& reference,
                          const std::vector<const problem::Test*>& tests) {
  Key key("sound reference");
  key.add(rules_key(job, problem)).add(job.compiler().key(reference));
  for (const problem::Test* test : tests)
    key.add(engine::stamp_of(real_path(test->input)) + engine::stamp_of(real_path(test->answer)));
  return key.digest();
}

// Such a checker may crash on garbage, so it is given the answer with one character changed.
bool prints_scores(const TestRunner& runner, engine::Sandbox& sandbox, const Case& test) {
  std::string wrong(trim(*test.answer));
  wrong.front() = wrong.front() == '7' ? '3' : '7';
  const auto decision = runner.check(sandbox, test, wrong);
  return decision.verdict == Verdict::Accepted && decision.printed_number == 0 &&
         runner.check(sandbox, test, *test.answer).printed_number == 1;
}

}  // namespace

void require_sound_reference(engine::Job& job, const problem::ProblemSpec& problem,
                             const TestRunner& runner, const engine::Program* built) {
  // A test in saved/ is the user's own addition, and may be there just because the two disagree.
  const auto tests = by_size(problem, [&](const problem::Test& test) {
    return test.has_stored_answer() && !test.input.empty() &&
           problem.groups[test.group].name != problem::kSavedFolder;
  });
  if (problem.reference.empty() || tests.empty()) return;
  const auto source = problem::load_reference(job, problem);
  const auto key = soundness_key(job, problem, source, tests);
  if (job.cache().find(key)) return;
  const auto program = built != nullptr ? *built : job.build_tool(source);
  engine::Limits limits = problem::tool_limits(problem.limits);
  limits.cpu = source.language->allowance.apply({.cpu = 1s}).cpu;
  Duration spent{0};
  for (const problem::Test* test : tests) {
    const TestData data(*test, problem);
    const auto tested =
        runner.run(program, job.sandbox(), data.as_case(), {.limits = limits, .may_rerun = false});
    const auto& decision = tested.decision;
    if (decision.verdict == Verdict::JudgeError) throw JudgeError(decision.message);
    if (decision.verdict == Verdict::TimeLimit) break;
    if (!decision.earns_something()) {
      const auto failure = fmt::format("the reference {} gets {} on the test {} ({})", source.path,
                                       code_of(decision.verdict), test->name, decision.message);
      // A crash gives no wrong answer, and a brute force often has small arrays.
      if (decision.verdict != Verdict::WrongAnswer && size_on_disk(test->input) > kibibytes(4)) {
        warn(fmt::format("{}, so it can judge only smaller inputs", failure));
        return;
      }
      throw JudgeError(failure + ", so it cannot be believed; fix it, or the test");
    }
    spent += tested.run.stats.cpu;
    if (spent > limits.cpu) break;
  }
  engine::try_to_note(job.cache(), key);
}

CheckerProbe::CheckerProbe(const problem::ProblemSpec& problem, const TestRunner& runner)
    : problem_(problem),
      runner_(runner),
      is_cleared_(problem.checker.empty() || !problem.interactor.empty() ||
                  problem.protocol != problem::Protocol::Testlib) {}

bool CheckerProbe::wants_more() const {
  constexpr std::size_t kMostTried = 50;
  return !is_cleared_ && fooled_ < kMostTried;
}

void CheckerProbe::try_on(engine::Sandbox& sandbox, const Case& test) {
  if (trim(test.answer.value_or("")).empty()) return;
  if (fooled_ == 0 && prints_scores(runner_, sandbox, test)) {
    throw InputError(problem_.checker.string() +
                         ": the checker prints a score, as in CMS, and exits with 0 for a wrong "
                         "output too, so it would pass wrong programs",
                     "make it exit with 1 for a wrong answer, as in testlib");
  }
  const auto accepts = [&](std::string_view output) {
    return runner_.check(sandbox, test, output).verdict == Verdict::Accepted;
  };
  is_cleared_ = !accepts(garbage_samples().front().bytes) || !accepts("");
  ++fooled_;
}

void CheckerProbe::conclude() const {
  if (is_cleared_ || fooled_ < 2) return;
  throw InputError(fmt::format(
      "{}: the checker accepts both an empty and a garbage output on all {} tried, so it would "
      "pass every program. It is called as in testlib, with INPUT OUTPUT ANSWER, and must exit "
      "with 1 for a wrong answer; what it prints is only a message",
      problem_.checker.string(), count_of(fooled_, "test")));
}

std::vector<Garbage> garbage_samples() {
  return {{"garbage text", "q#7~ zx@!{ ]^&\n%$k`| ?\\;<w\n=_*\" j)(9+ '}>\n"},
          {"binary garbage", "\x01\xfe\x7f\x02 \x9c\x1b\xff\x03\n\x80\x04\xc0 \x15\xf5\n"}};
}

void require_room_for_answer(const problem::ProblemSpec& problem, const TestRunner& runner,
                             engine::Sandbox& sandbox, const Case& test, const std::string& whose) {
  const Bytes size{test.answer.value_or("").size()};
  if (size <= problem.limits.output || problem.is_dialogue()) return;
  // A checker's answer file may hold more than a program has to print.
  if (!problem.checker.empty() &&
      runner.check(sandbox, test, *test.answer).verdict != Verdict::Accepted)
    return;
  throw InputError(
      fmt::format("the answer of {} is {}, but a program may print only {}; raise the limit with "
                  "--output-limit",
                  whose, to_string(size), to_string(problem.limits.output)));
}

void check_problem(engine::Job& job, const problem::ProblemSpec& problem,
                   const TestRunner& runner) {
  engine::Sandbox& sandbox = job.sandbox();
  for (const auto& test : problem.tests) {
    if (problem.check_of(problem.setup_of(test)).kind == problem::CheckKind::Regex &&
        !problem.has_judging_program()) {
      const auto fault =
          checking::fault_in_expression(TestData(test, problem).as_case().answer.value_or(""));
      if (!fault.empty()) {
        throw InputError(
            fmt::format("{}: {}",
                        test.is_answer_built ? "the test " + test.name : test.answer.string(),
                        fault),
            "put a backslash before a sign that stands for itself");
      }
    }
    // Cleaning may add a last newline, and converting to UTF-8 half as much again.
    if (size_on_disk(test.answer).count * 3 / 2 < problem.limits.output.count) continue;
    require_room_for_answer(problem, runner, sandbox, TestData(test, problem).as_case(),
                            "the test " + test.name);
  }
  if (CheckerProbe probe(problem, runner); probe.wants_more()) {
    for (const problem::Test* test : by_size(problem, [](const problem::Test&) { return true; })) {
      if (probe.wants_more()) probe.try_on(sandbox, TestData(*test, problem).as_case());
    }
    probe.conclude();
  }
  const auto is_built = [](const problem::Test& test) { return test.is_answer_built; };
  if (problem.reference_gives_answers() &&
      std::any_of(problem.tests.begin(), problem.tests.end(), is_built))
    require_sound_reference(job, problem, runner);
}

}  // namespace grader::judge
