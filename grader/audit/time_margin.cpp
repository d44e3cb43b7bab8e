#include "audit/time_margin.hpp"

#include <fmt/format.h>

namespace grader::audit {
namespace {

struct SlowRun {
  const SolutionRuns* runs;
  const problem::Expectation* rule;
  std::size_t test;

  const SolutionRuns::Outcome& outcome() const { return *runs->outcome(test); }
  double ratio() const { return in_seconds(outcome().time) / in_seconds(runs->limits().cpu); }
  std::string text() const {
    return fmt::format("takes {} on {}, {:.0f}% of its time limit of {}", to_string(outcome().time),
                       outcome().result.name, ratio() * 100, to_string(runs->limits().cpu));
  }
};

std::optional<SlowRun> worst_lag(const SolutionRuns& runs,
                                 const std::function<bool(const problem::Expectation&)>& applies) {
  std::optional<SlowRun> worst;
  for (const auto& rule : runs.solution().expectations) {
    const auto test = applies(rule) ? runs.slowest_of(rule) : std::nullopt;
    if (!test) continue;
    const SlowRun lag{&runs, &rule, *test};
    if (!worst || lag.ratio() > worst->ratio()) worst = lag;
  }
  return worst;
}

// One that was stopped has had its finding, for its verdict.
void check_room_below(Auditor& auditor, const SlowRun& lag, double margin) {
  if (lag.outcome().was_stopped() || lag.ratio() * margin <= 1) return;
  constexpr double kUsualNoise = 1.25;
  if (lag.ratio() <= 1 && lag.ratio() * margin <= kUsualNoise) {
    auditor.note(fmt::format("{} {}, which is about all that the margin allows",
                             lag.runs->solution().source.path, lag.text()));
    return;
  }
  // The best of several runs is past the limit, so `judge` would give it TLE.
  const bool is_certain = lag.runs->solution().is_correct() && lag.ratio() > 1;
  auditor.add({is_certain ? AuditFinding::Error : AuditFinding::Warning, "time-limit",
               lag.runs->solution().source.path,
               fmt::format("it {}, but should leave a margin of {} times; raise the limit, or "
                           "make the solution faster",
                           lag.text(), margin)});
}

void check_room_above(Auditor& auditor, const SlowRun& lag, double margin) {
  const SolutionRuns& runs = *lag.runs;
  if (runs.clears_slow_margin(*lag.rule) || lag.ratio() <= 1) return;
  const auto& file = runs.solution().source.path;
  const bool is_partial = !runs.ran_all_of(*lag.rule);
  auditor.warn(
      "time-limit", file,
      fmt::format("it is too slow by a margin under {} times{}: at worst it {}, so a "
                  "faster machine may accept it; add a harder test, or lower the limit",
                  margin, is_partial ? " on the tests that it ran on (--thorough runs all)" : "",
                  lag.text()));
}

}  // namespace

void check_time_margins(Auditor& auditor, const std::vector<SolutionRuns>& all_runs) {
  const auto margins = auditor.problem.margins;
  std::optional<double> slowest_fast;
  std::optional<double> fastest_slow;
  for (const auto& runs : all_runs) {
    const auto fast =
        worst_lag(runs, [](const problem::Expectation& rule) { return rule.is_fast; });
    if (fast) {
      slowest_fast = std::max(slowest_fast.value_or(0), fast->ratio());
      check_room_below(auditor, *fast, margins.fast);
    }
    const auto any =
        worst_lag(runs, [](const problem::Expectation& rule) { return rule.tests.empty(); });
    if (!fast && any && any->ratio() > 1 && runs.verdict(any->test) != Verdict::TimeLimit) {
      auditor.warn("time-limit", runs.solution().source.path,
                   fmt::format("it {}, so it would get TLE here, which is not expected of it; "
                               "raise the limit, or make the solution faster",
                               any->text()));
    }
    for (const auto& rule : runs.solution().expectations) {
      const auto test = rule.is_slow ? runs.slowest_of(rule) : std::nullopt;
      if (!test) continue;
      const SlowRun lag{&runs, &rule, *test};
      fastest_slow = std::min(fastest_slow.value_or(lag.ratio()), lag.ratio());
      check_room_above(auditor, lag, margins.slow);
    }
  }
  Strings parts;
  if (slowest_fast)
    parts.push_back(fmt::format("fast solutions use up to {:.0f}%", *slowest_fast * 100));
  if (fastest_slow)
    parts.push_back(fmt::format("slow ones need at least {:.0f}%", *fastest_slow * 100));
  if (!parts.empty()) auditor.summarise("time-limit", join(parts, ", "));
}

}  // namespace grader::audit
