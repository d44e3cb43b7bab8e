#include "judge/explain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

#include "judge/judge.hpp"
#include "judge/sanitizer_report.hpp"
#include "judge/test_runner.hpp"
#include "problem/inclusion.hpp"
#include "problem/unit_program.hpp"

namespace grader::judge {
namespace {

using namespace std::chrono_literals;

// For rerunning all the tests of an accepted program.
constexpr Duration kSearchBudget = 60s;
constexpr Duration kSecondTryBudget = 5s;

std::string describe(const Finding& finding) {
  auto cause = printable(cut(finding.cause, 400));
  if (!finding.place) return cause;
  const auto& place = *finding.place;
  return fmt::format("{}:{}: {}\n{} | {}", printable(place.file->shown), place.line, cause,
                     place.line, printable(cut(trim(place.text()), 200)));
}

class SanitizerRun {
 public:
  // Throws JudgeError if the source cannot be built for examination.
  SanitizerRun(engine::Job& job, const problem::ProblemSpec& problem, const engine::Source& source,
               const Strings& more_flags)
      : source_(problem::with_included_files(job, problem, source)),
        usual_(limits_for(*source.language, problem)),
        program_(build(job, source_, more_flags)) {
    // The line to show is the author's own, and not that of the driver which called it.
    std::erase_if(source_.files, [](const engine::SourceFile& file) { return file.is_included; });
  }

  const engine::Program& program() const { return program_; }

  // Well within the memory limit, so that an overflow is reported. Sanitizers multiply the size of
  // each frame; Java needs several times its stack to report that it overflowed.
  Bytes stack() const {
    const auto usual = usual_.memory.count;
    return std::min(Bytes{source_.language->sanitizers ? usual * 4 : usual / 4}, gibibytes(1));
  }
  engine::Limits limits() const {
    engine::Limits relaxed = usual_;
    relaxed.cpu = usual_.cpu * 4 + 2s;
    relaxed.memory = Bytes{usual_.memory.count * 3} + stack() + mebibytes(512);
    return relaxed;
  }

  struct Result {
    std::optional<Finding> finding{};
    Verdict verdict = Verdict::Accepted;
  };

  void plan(RunPlan& plan, const problem::TestSetup& setup) const {
    plan.limits = limits();
    plan.may_rerun = false;
    plan.keeps_compiled_names = true;
    // A runtime keeps its usual heap, and gets the room to say what ran out.
    plan.adjust = [this, &setup](engine::Command& command) {
      const auto& sanitizers = source_.language->sanitizers;
      const engine::Limits given = command.limits;
      command = program_.command(sanitizers ? limits() : usual_, setup.arguments, stack());
      command.limits = given;
      if (!sanitizers) return;
      command.environment.insert(command.environment.end(), sanitizers->environment.begin(),
                                 sanitizers->environment.end());
    };
  }

  Result result_of(const TestRun& tested) const {
    const auto& sanitizers = source_.language->sanitizers;
    const engine::RunStats& seen = tested.run.stats;
    const Verdict verdict = tested.decision.verdict;
    if (verdict == Verdict::Accepted) return {};
    return {sanitizers ? read_sanitizer_report(seen.errors, source_) : exception_in(seen), verdict};
  }

 private:
  static engine::Program build(engine::Job& job, const engine::Source& source,
                               const Strings& more_flags) {
    const auto& sanitizers = source.language->sanitizers;
    engine::Variant variant{sanitizers ? sanitizers->flags : engine::FlagChange()};
    variant.flags.add.insert(variant.flags.add.end(), more_flags.begin(), more_flags.end());
    auto build = job.compiler().build(source, job.sandbox(), variant);
    if (!build.program) {
      throw JudgeError(
          "it does not compile with sanitizers (are libasan and libubsan installed?): " +
          build.message.substr(0, build.message.find('\n')));
    }
    return std::move(*build.program);
  }

  std::optional<Finding> exception_in(const engine::RunStats& run) const {
    auto cause = crash_in(run, *source_.language);
    if (cause.empty()) return std::nullopt;
    // Python's innermost frame comes last. Java's comes first, under the last "Caused by".
    std::string_view trace = run.errors;
    if (source_.language->layout == engine::Layout::Python) {
      return Finding{Finding::Kind::Crash, cause, place_in(trace, source_, Frame::Last)};
    }
    // Rust names the place on the line before the cause.
    if (const auto start = std::min(trace.rfind(cause), trace.rfind("panicked at "));
        start != std::string_view::npos) {
      trace.remove_prefix(start);
    }
    constexpr std::string_view kCausedBy = "\nCaused by: ";
    if (const auto root = trace.rfind(kCausedBy); root != std::string_view::npos) {
      trace.remove_prefix(root + kCausedBy.size());
      cause = trace.substr(0, trace.find('\n'));
    }
    return Finding{Finding::Kind::Crash, cause, place_in(trace, source_, Frame::First)};
  }

  engine::Source source_;
  engine::Limits usual_;
  engine::Program program_;
};

constexpr const char* kUnsteady =
    "the result changes when the program is built differently, which usually means that a variable "
    "is read before it is given a value";

// What an accepted run's second look shows. More time, memory or stack than usual is no fault.
std::string luck_in(const SanitizerRun::Result& result) {
  if (result.finding && result.finding->kind != Finding::Kind::Exhaustion) {
    return describe(*result.finding);
  }
  return result.verdict == Verdict::WrongAnswer ? kUnsteady : "";
}

// With the slower checks. Empty if the language has none, the source uses no iterator, or it does
// not compile with them, as when it links to a library.
std::optional<SanitizerRun> second_try(engine::Job& job, const problem::ProblemSpec& problem,
                                       const engine::Source& source) {
  static const Pattern iterator("(begin|end|find|_bound) *\\(|iterator");
  const auto& sanitizers = source.language->sanitizers;
  if (!sanitizers || sanitizers->second_try.empty() || source.language->file_extension == ".c" ||
      problem.has_unit_tests() ||
      std::ranges::none_of(source.files, [](const engine::SourceFile& file) {
        return iterator.find(file.text).has_value();
      }))
    return std::nullopt;
  try {
    return SanitizerRun(job, problem, source, sanitizers->second_try);
  } catch (const JudgeError&) {
    return std::nullopt;
  }
}

std::string find_luck(engine::Job& job, const PreparedProblem& prepared,
                      const engine::Source& source, const SanitizerRun& sanitizer,
                      Duration budget) {
  const problem::ProblemSpec& problem = prepared.spec();
  const std::size_t count = problem.tests.size();
  Strings found(count);
  std::atomic<std::size_t> first = count;
  std::atomic<std::size_t> examined = 0;
  const auto start = Clock::now();
  JudgeRequest request{
      .source = source, .policy = {.stop = StopRule::Never}, .program = sanitizer.program()};
  request.policy.plan = [&](std::size_t test, RunPlan& plan) {
    sanitizer.plan(plan, problem.setup_of(problem.tests[test]));
    plan.cancelled = [&first, test] { return test > first; };
    return test < first && since(start) < budget;
  };
  request.events.on_test = [&](std::size_t test, const TestResult& /*result*/,
                               const TestRun& tested) {
    if (tested.host_error) throw HostError(*tested.host_error);
    found[test] = luck_in(sanitizer.result_of(tested));
    ++examined;
    if (!found[test].empty()) first = std::min<std::size_t>(first, test);
  };
  judge(job, prepared, {request});
  for (std::size_t i = 0; i < count; ++i) {
    if (found[i].empty()) continue;
    return fmt::format("undefined behaviour on test {} passed by luck\n{}",
                       printable(problem.tests[i].name), found[i]);
  }
  if (examined == count || budget < kSearchBudget) return {};
  return fmt::format("only {} of {} tests were checked for undefined behaviour in {}",
                     examined.load(), count, to_string(kSearchBudget));
}

std::string cause_of(engine::Job& job, const problem::ProblemSpec& problem,
                     const engine::Source& source, const Case& test, Verdict verdict) {
  const auto examine = [&](const SanitizerRun& sanitizer) {
    RunPlan plan;
    sanitizer.plan(plan, test.setup_in(problem));
    return sanitizer.result_of(
        TestRunner(job, problem).run(sanitizer.program(), job.sandbox(), test, plan));
  };
  const SanitizerRun usual(job, problem,
                           problem::source_for(job, problem, source, test.setup_in(problem)), {});
  auto result = examine(usual);
  std::optional<SanitizerRun> slower;  // a finding points into its source
  if (!result.finding && verdict != Verdict::TimeLimit &&
      (slower = second_try(job, problem, source))) {
    auto closer = examine(*slower);
    if (closer.finding && closer.finding->kind == Finding::Kind::UndefinedBehaviour)
      result = std::move(closer);
  }
  if (verdict == Verdict::Accepted) {
    const auto luck = luck_in(result);
    return luck.empty() ? "" : "undefined behaviour passed by luck\n" + luck;
  }
  const bool ran_out = verdict == Verdict::MemoryLimit || verdict == Verdict::RuntimeError ||
                       verdict == Verdict::TimeLimit;
  if (result.finding && (ran_out || result.finding->kind != Finding::Kind::Exhaustion)) {
    return describe(*result.finding);
  }
  if (!source.language->sanitizers) return {};
  if (result.verdict == Verdict::Accepted && verdict == Verdict::WrongAnswer) return kUnsteady;
  return "the sanitizers saw no memory error or undefined behaviour on this input";
}

}  // namespace

std::string place_in_explanation(const std::string& explanation, const engine::Source& source) {
  // Rebuilt from the source, since the program may have forged the rest.
  for (const auto& file : source.files) {
    const auto prefix = printable(file.shown) + ":";
    if (!explanation.starts_with(prefix)) continue;
    const auto lines = split_lines(file.text);
    const std::size_t line = std::strtoul(&explanation[prefix.size()], nullptr, 10);
    if (line == 0 || line > lines.size()) continue;
    return fmt::format("{}{}: {}", prefix, line, printable(cut(trim(lines[line - 1]), 200)));
  }
  return {};
}

std::string examine_case(engine::Job& job, const problem::ProblemSpec& problem,
                         const engine::Source& source, const Case& test, Verdict verdict) {
  const bool left_a_trace = verdict == Verdict::RuntimeError || verdict == Verdict::MemoryLimit;
  if (verdict == Verdict::CompileError || verdict == Verdict::JudgeError ||
      (!source.language->sanitizers && !left_a_trace)) {
    return {};
  }
  job.report({"explaining", 0, 1});
  return cause_of(job, problem, source, test, verdict);
}

std::string not_examined(const JudgeError& error) {
  return "the program could not be examined: " + printable(error.what());
}

// An explanation that cannot be had must not cost the verdict.
std::string explain_case(engine::Job& job, const problem::ProblemSpec& problem,
                         const engine::Source& source, const Case& test, Verdict verdict) {
  try {
    return examine_case(job, problem, source, test, verdict);
  } catch (const JudgeError& error) {
    return not_examined(error);
  }
}

void explain(engine::Job& job, const PreparedProblem& problem, const engine::Source& source,
             SubmissionResult& result) {
  try {
    if (const TestResult* failed = result.first_failure()) {
      const TestData data(problem.spec().tests[failed - result.tests.data()], problem.spec());
      result.explanation =
          examine_case(job, problem.spec(), source, data.as_case(), failed->verdict);
    } else if (result.verdict == Verdict::Accepted && source.language->sanitizers &&
               !problem.spec().has_unit_tests()) {
      result.explanation = find_luck(job, problem, source,
                                     SanitizerRun(job, problem.spec(), source, {}), kSearchBudget);
      if (const auto slower =
              result.explanation.empty() ? second_try(job, problem.spec(), source) : std::nullopt)
        result.explanation = find_luck(job, problem, source, *slower, kSecondTryBudget);
    }
  } catch (const JudgeError& error) {
    result.explanation = not_examined(error);
  }
}

}  // namespace grader::judge
