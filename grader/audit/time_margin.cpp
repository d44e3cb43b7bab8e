#include "audit/time_margin.hpp"

#include <fmt/core.h>

namespace grader {
namespace {

struct Lag {
  const AuditedSolution* candidate;
  const Expectation* rule;
  std::size_t test;

  const AuditedSolution::Outcome& outcome() const { return *candidate->outcome(test); }
  double ratio() const { return in_seconds(outcome().time) / in_seconds(candidate->limits().cpu); }
  std::string text() const {
    return fmt::format("takes {} on {}, {:.0f}% of its time limit of {}", to_string(outcome().time),
                       outcome().result.name, ratio() * 100, to_string(candidate->limits().cpu));
  }
};

std::optional<Lag> worst_lag(const AuditedSolution& candidate,
                             const std::function<bool(const Expectation&)>& applies) {
  std::optional<Lag> worst;
  for (const auto& rule : candidate.solution().expectations) {
    const auto test = applies(rule) ? candidate.slowest_of(rule) : std::nullopt;
    if (!test) continue;
    const Lag lag{&candidate, &rule, *test};
    if (!worst || lag.ratio() > worst->ratio()) worst = lag;
  }
  return worst;
}

// One that was stopped has had its finding, for its verdict.
void check_room_below(Inspection& inspection, const Lag& lag, double margin) {
  if (lag.outcome().was_stopped() || lag.ratio() * margin <= 1) return;
  constexpr double kUsualNoise = 1.25;
  if (lag.ratio() <= 1 && lag.ratio() * margin <= kUsualNoise) {
    inspection.note(fmt::format("{} {}, which is about all that the margin allows",
                                lag.candidate->solution().source.path, lag.text()));
    return;
  }
  // The best of three runs, and twice what a sound problem allows, is no noise.
  const bool is_certain = lag.candidate->solution().is_correct() && lag.outcome().repeats > 0 &&
                          lag.ratio() > 1 && lag.ratio() * margin > 2;
  inspection.add({is_certain ? AuditFinding::Error : AuditFinding::Warning, "time-limit",
                  lag.candidate->solution().source.path,
                  fmt::format("it {}, but should leave a margin of {} times; raise the limit, or "
                              "make the solution faster",
                              lag.text(), margin)});
}

void check_room_above(Inspection& inspection, const Lag& lag, double margin) {
  const AuditedSolution& candidate = *lag.candidate;
  if (candidate.clears_slow_margin(*lag.rule) || lag.ratio() <= 1) return;
  const auto& file = candidate.solution().source.path;
  const bool is_partial = !candidate.ran_all_of(*lag.rule);
  inspection.warn(
      "time-limit", file,
      fmt::format("it is too slow by a margin under {} times{}: at worst it {}, so a "
                  "faster machine may accept it; add a harder test, or lower the limit",
                  margin, is_partial ? " on the tests that it ran on (--thorough runs all)" : "",
                  lag.text()));
}

}  // namespace

void check_time_margins(Inspection& inspection, const std::vector<AuditedSolution>& candidates) {
  const auto margins = Margins::of(inspection.problem);
  std::optional<double> slowest_fast;
  std::optional<double> fastest_slow;
  for (const auto& candidate : candidates) {
    const auto fast = worst_lag(candidate, [](const Expectation& rule) { return rule.is_fast; });
    if (fast) {
      slowest_fast = std::max(slowest_fast.value_or(0), fast->ratio());
      check_room_below(inspection, *fast, margins.fast);
    }
    const auto any =
        worst_lag(candidate, [](const Expectation& rule) { return rule.tests.empty(); });
    if (!fast && any && any->ratio() > 1 && candidate.verdict(any->test) != Verdict::TimeLimit) {
      inspection.warn("time-limit", candidate.solution().source.path,
                      fmt::format("it {}, so it would get TLE here, which is not expected of it; "
                                  "raise the limit, or make the solution faster",
                                  any->text()));
    }
    for (const auto& rule : candidate.solution().expectations) {
      const auto test = rule.is_slow ? candidate.slowest_of(rule) : std::nullopt;
      if (!test) continue;
      const Lag lag{&candidate, &rule, *test};
      fastest_slow = std::min(fastest_slow.value_or(lag.ratio()), lag.ratio());
      check_room_above(inspection, lag, margins.slow);
    }
  }
  Strings parts;
  if (slowest_fast)
    parts.push_back(fmt::format("fast solutions use up to {:.0f}%", *slowest_fast * 100));
  if (fastest_slow)
    parts.push_back(fmt::format("slow ones need at least {:.0f}%", *fastest_slow * 100));
  if (!parts.empty()) inspection.summarise("time-limit", join(parts, ", "));
}

}  // namespace grader
