#include "diagnose/explain.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>

#include "diagnose/sanitizer_report.hpp"
#include "judge/referee.hpp"
#include "problem/inclusion.hpp"

namespace grader {
namespace {

using namespace std::chrono_literals;

// For rerunning all the tests of an accepted program.
constexpr Duration kSearchBudget = 60s;

std::string describe(const Finding& finding) {
  auto cause = printable(cut(finding.cause, 400));
  if (!finding.place) return cause;
  const auto& place = *finding.place;
  return fmt::format("{}:{}: {}\n{} | {}", printable(place.file->shown), place.line, cause,
                     place.line, printable(cut(trim(place.text()), 200)));
}

class Examiner {
 public:
  // Throws JudgeError if the source cannot be built for examination.
  Examiner(Pipeline& pipeline, const Problem& problem, const Source& source)
      : problem_(problem),
        source_(source),
        referee_(pipeline, problem),
        usual_(limits_for(*source.language, problem)),
        program_(build(pipeline, with_included_files(problem, source))) {}

  // Well within the memory limit, so that an overflow is reported. Sanitizers multiply the size of
  // each frame; Java needs several times its stack to report that it overflowed.
  Bytes stack() const {
    const auto usual = usual_.memory.count;
    return std::min(Bytes{source_.language->sanitizers ? usual * 4 : usual / 4}, gibibytes(1));
  }
  Limits limits() const {
    Limits relaxed = usual_;
    relaxed.cpu = usual_.cpu * 4 + 2s;
    relaxed.memory = Bytes{usual_.memory.count * 3} + stack() + mebibytes(512);
    return relaxed;
  }

  struct Result {
    std::optional<Finding> finding{};
    Verdict verdict = Verdict::Accepted;
  };

  Result examine(Sandbox& sandbox, const Case& test, RunHooks hooks = {}) const {
    const Language& language = *source_.language;
    const auto& sanitizers = language.sanitizers;
    // A runtime keeps its usual heap, and gets the room to say what ran out.
    hooks.adjust = [&](Command& command) {
      const Limits given = command.limits;
      command = program_.command(sanitizers ? limits() : usual_, test.setup_in(problem_).arguments,
                                 stack());
      command.limits = given;
      if (!sanitizers) return;
      command.environment.insert(command.environment.end(), sanitizers->environment.begin(),
                                 sanitizers->environment.end());
    };
    const Trial trial = referee_.examine(program_, sandbox, test, limits(), hooks);
    const Evidence& seen = trial.run.evidence;
    const Verdict verdict = trial.decision.verdict;
    if (verdict == Verdict::Accepted) return {};
    return {sanitizers ? read_sanitizer_report(seen.errors, source_) : exception_in(seen), verdict};
  }

 private:
  static Program build(Pipeline& pipeline, const Source& source) {
    const auto& sanitizers = source.language->sanitizers;
    const Variant variant{sanitizers ? sanitizers->flags : FlagChange()};
    auto build = pipeline.compiler().build(source, pipeline.workers().alone(), variant);
    if (!build.program) {
      throw JudgeError(
          "it does not compile with sanitizers (are libasan and libubsan installed?): " +
          build.message.substr(0, build.message.find('\n')));
    }
    return std::move(*build.program);
  }

  std::optional<Finding> exception_in(const Evidence& run) const {
    auto cause = crash_in(run, *source_.language);
    if (cause.empty()) return std::nullopt;
    // Python's innermost frame comes last. Java's comes first, under the last "Caused by".
    std::string_view trace = run.errors;
    if (source_.language->layout == Layout::Python) {
      return Finding{Finding::Kind::Crash, cause, place_in(trace, source_, Frame::Last)};
    }
    if (const auto start = trace.rfind(cause); start != std::string_view::npos) {
      trace.remove_prefix(start);
    }
    constexpr std::string_view kCausedBy = "\nCaused by: ";
    if (const auto root = trace.rfind(kCausedBy); root != std::string_view::npos) {
      trace.remove_prefix(root + kCausedBy.size());
      cause = trace.substr(0, trace.find('\n'));
    }
    return Finding{Finding::Kind::Crash, cause, place_in(trace, source_, Frame::First)};
  }

  const Problem& problem_;
  const Source& source_;
  Referee referee_;
  Limits usual_;
  Program program_;
};

constexpr const char* kUnsteady =
    "the result changes when the program is built differently, which usually means that a variable "
    "is read before it is given a value";

// What an accepted run's second look shows. More time, memory or stack than usual is no fault.
std::string luck_in(const Examiner::Result& result) {
  if (result.finding && result.finding->kind != Finding::Kind::Exhaustion) {
    return describe(*result.finding);
  }
  return result.verdict == Verdict::WrongAnswer ? kUnsteady : "";
}

std::string find_luck(Pipeline& pipeline, const Problem& problem, const Source& source) {
  const Examiner examiner(pipeline, problem, source);
  const std::size_t count = problem.tests.size();
  std::vector<std::string> found(count);
  std::atomic<std::size_t> first = count;
  std::atomic<std::size_t> examined = 0;
  const auto start = Clock::now();
  pipeline.for_each("checking with sanitizers", count, examiner.limits().memory,
                    [&](std::size_t i, Sandbox& sandbox) {
                      if (i > first || since(start) > kSearchBudget) return;
                      const TestData data(problem.tests[i], problem);
                      found[i] = luck_in(examiner.examine(
                          sandbox, data.as_case(), {.cancelled = [&] { return i > first; }}));
                      ++examined;
                      if (!found[i].empty()) first = std::min<std::size_t>(first, i);
                    });
  for (std::size_t i = 0; i < count; ++i) {
    if (found[i].empty()) continue;
    return fmt::format("undefined behaviour on test {} passed by luck\n{}",
                       printable(problem.tests[i].name), found[i]);
  }
  if (examined == count) return {};
  return fmt::format("only {} of {} tests were checked for undefined behaviour in {}",
                     examined.load(), count, to_string(kSearchBudget));
}

std::string cause_of(Pipeline& pipeline, const Problem& problem, const Source& source,
                     const Case& test, Verdict verdict) {
  const auto result = Examiner(pipeline, problem, source).examine(pipeline.workers().alone(), test);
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

// An explanation that cannot be had must not cost the verdict.
std::string or_excuse(const std::function<std::string()>& explanation) {
  try {
    return explanation();
  } catch (const JudgeError& error) {
    return kNotExamined + printable(error.what());
  }
}

}  // namespace

std::string place_in_explanation(const std::string& explanation, const Source& source) {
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

std::string explain_case(Pipeline& pipeline, const Problem& problem, const Source& source,
                         const Case& test, Verdict verdict) {
  const bool left_a_trace = verdict == Verdict::RuntimeError || verdict == Verdict::MemoryLimit;
  if (verdict == Verdict::CompileError || verdict == Verdict::JudgeError ||
      (!source.language->sanitizers && !left_a_trace)) {
    return {};
  }
  pipeline.report({"explaining", 0, 1});
  return or_excuse([&] { return cause_of(pipeline, problem, source, test, verdict); });
}

void explain(Pipeline& pipeline, const Problem& problem, const Source& source,
             SubmissionResult& result) {
  if (const TestResult* failed = result.first_failure()) {
    const Test& test = problem.tests[failed - result.tests.data()];
    const TestData data(test, problem);
    result.explanation = explain_case(pipeline, problem, source, data.as_case(), failed->verdict);
  } else if (result.verdict == Verdict::Accepted && source.language->sanitizers) {
    pipeline.report({"explaining", 0, 1});
    result.explanation = or_excuse([&] { return find_luck(pipeline, problem, source); });
  }
}

}  // namespace grader
