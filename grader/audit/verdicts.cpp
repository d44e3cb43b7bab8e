#include "audit/verdicts.hpp"

#include <fmt/format.h>

#include <cmath>

#include "audit/checker.hpp"
#include "stress/stress.hpp"

namespace grader::audit {
namespace {

double points_of(const judge::SubmissionResult& result) {
  return result.points.value_or(result.score);
}

// Holds one solution's runs against what is expected of it.
class Comparison {
 public:
  Comparison(Auditor& auditor, const SolutionRuns& runs, const std::vector<SolutionRuns>& everyone)
      : auditor_(auditor), runs_(runs), everyone_(everyone) {}

  bool meets(const problem::Expectation& rule) {
    if (const auto test = runs_.find(rule, [](Verdict v) { return v == Verdict::JudgeError; })) {
      auditor_.require_sound_host();
      auditor_.error("checker", judging_file(problem_),
                     fmt::format("it fails on the output of {}, which gets {}; fix it",
                                 runs_.solution().source.path, run_text(*test)));
      return false;
    }
    return meets_permitted(rule) && meets_first(rule) && meets_required(rule) && meets_score(rule);
  }

 private:
  bool fail(const problem::Expectation& rule, const std::string& got, const std::string& expected,
            const std::string& remedy) {
    auditor_.error("solutions", runs_.solution().source.path,
                   fmt::format("it {}, but should {}{} (by {}); {}", got, expected,
                               rule.tests.empty() ? "" : " in " + rule.tests, rule.origin, remedy));
    return false;
  }

  std::string run_text(std::size_t test) const {
    const auto& result = runs_.outcome(test)->result;
    const Verdict verdict = runs_.verdict(test);
    if (verdict == Verdict::RuntimeError)
      auditor_.job.require_running(*runs_.solution().source.language);
    const bool is_told = verdict == result.verdict && !result.message.empty();
    return fmt::format("{} on {}{}", code_of(verdict), result.name,
                       is_told ? " (" + result.message + ")" : "");
  }

  std::string remedy_for(std::size_t test) const {
    if (!runs_.solution().is_correct()) return "fix it, or change what is expected";
    if (runs_.verdict(test) == Verdict::TimeLimit) return "fix it, or raise the time limit";
    if (runs_.verdict(test) != Verdict::WrongAnswer) return "fix it";
    for (const auto& other : everyone_) {
      if (other.solution().is_correct() && other.outcome(test) &&
          other.verdict(test) == Verdict::Accepted) {
        return "it disagrees with " + other.solution().source.path + ", so fix one of the two";
      }
    }
    const auto& answer = problem_.tests[test].answer;
    const bool is_stored = !is_within(answer, auditor_.job.cache().folder());
    return "no correct solution passes that test, so check " +
           (is_stored ? answer : problem_.reference).string();
  }

  bool meets_permitted(const problem::Expectation& rule) {
    const auto test = runs_.find(rule, [&](Verdict v) { return !rule.permits(v); });
    return !test || fail(rule, "gets " + run_text(*test),
                         "get only " + problem::describe(rule.permitted), remedy_for(*test));
  }

  bool meets_first(const problem::Expectation& rule) {
    if (rule.first.empty()) return true;
    const auto test = runs_.find(rule, [](Verdict v) { return v != Verdict::Accepted; });
    if (test && rule.first.contains(runs_.verdict(*test))) return true;
    if (!test && problem_.tests_are_unofficial && fails_under_stress(rule)) return true;
    return fail(rule, test ? "gets " + run_text(*test) : "passes every test",
                "get " + problem::describe(rule.first),
                test ? remedy_for(*test) : stronger_tests(rule));
  }

  // Such a problem's tests are only a few of the inputs that its generators can make.
  bool fails_under_stress(const problem::Expectation& rule) {
    const stress::StressOptions options{.seed = auditor_.options.mutation.seed,
                                        .shrink_time = std::chrono::seconds(1),
                                        .fixed_tests = false,
                                        .probes_checker = false};
    if (!stress::can_stress(problem_, options)) return false;
    const auto& source = runs_.solution().source;
    const auto found = stress::stress(auditor_.job, problem_, source, options);
    if (!found.counterexample || !rule.first.contains(found.submission.verdict)) return false;
    auditor_.note(fmt::format("{} passes the fixed tests, and `stress` gives it {} after {}",
                              source.path, code_of(found.submission.verdict),
                              count_of(found.cases, "case")));
    return true;
  }

  static std::string stronger_tests(const problem::Expectation& rule) {
    return rule.is_slow ? "add a test that it is too slow on, or lower the time limit"
                        : "add a test that it fails, or change what is expected";
  }

  bool meets_required(const problem::Expectation& rule) {
    if (!runs_.ran_all_of(rule)) return true;  // it was met, or another fault stopped the runs
    if (!rule.required.empty() &&
        !runs_.find(rule, [&](Verdict v) { return rule.required.contains(v); })) {
      const auto test = runs_.find(rule, [](Verdict v) { return v != Verdict::Accepted; });
      return fail(rule, test ? "gets " + run_text(*test) : "passes every test",
                  "get " + problem::describe(rule.required) + " on some test",
                  stronger_tests(rule));
    }
    if (rule.message.empty() || runs_.has_said(rule)) return true;
    // A result keeps only the start of a long message, and on one line.
    bool may_be_lost = rule.message != printable(rule.message);
    for (std::size_t test = 0; test < problem_.tests.size(); ++test) {
      const auto& outcome = runs_.outcome(test);
      may_be_lost = may_be_lost || (outcome && contains(outcome->result.message, "…"));
    }
    if (may_be_lost) {
      auditor_.warn("solutions", rule.origin,
                    "this `message` was not seen, but only the start of a long one is kept; "
                    "name a part of its first line");
    }
    return may_be_lost || fail(rule, "never makes the checker say " + quote(rule.message),
                               "on some test", "fix the checker, or change what is expected");
  }

  bool meets_score(const problem::Expectation& rule) {
    const auto result = rule.score || rule.is_partial ? runs_.scored() : std::nullopt;
    if (!result) return true;
    if (rule.is_partial) {
      const bool earns = result->verdict == Verdict::Accepted || points_of(*result) > 0;
      return (earns && !is_best(*result)) ||
             fail(rule, fmt::format("scores {}", points_of(*result)),
                  "score something, but not the best", "move it to another folder");
    }
    if (!problem_.has_scored_tree()) {
      auditor_.warn("solutions", rule.origin, "only a scoring problem has a `score`; drop it");
      return true;
    }
    std::vector<double> scores;
    if (rule.tests.empty() || rule.tests == "secret") scores.push_back(points_of(*result));
    for (const auto& group : scores.empty() ? result->groups : std::vector<judge::GroupResult>()) {
      if (rule.covers(group.name)) scores.push_back(group.points);
    }
    if (scores.empty()) {
      auditor_.warn("solutions", rule.origin,
                    "this `score` is of no test group, and was not checked; name a group");
    }
    constexpr double kRounding = 0.011;  // a percentage has two decimals
    const auto [least, most] = *rule.score;
    for (const double points : scores) {
      if (points > least - kRounding && points < most + kRounding) continue;
      return fail(rule, fmt::format("scores {}", points),
                  least == most ? fmt::format("score {}", least)
                                : fmt::format("score from {} to {}", least, most),
                  "fix the tests, or change what is expected");
    }
    return true;
  }

  bool is_best(const judge::SubmissionResult& result) const {
    std::optional<double> best;
    for (const auto& other : everyone_) {
      const auto theirs = other.solution().is_correct() ? other.scored() : std::nullopt;
      if (theirs) best = std::max(best.value_or(points_of(*theirs)), points_of(*theirs));
    }
    return best ? std::abs(points_of(result) - *best) < 1e-9 : result.score == 100;
  }

  Auditor& auditor_;
  const problem::ProblemSpec& problem_ = auditor_.problem;
  const SolutionRuns& runs_;
  const std::vector<SolutionRuns>& everyone_;
};

AuditedSolution audited(const SolutionRuns& runs, const problem::ProblemSpec& problem,
                        bool as_expected) {
  const auto& solution = runs.solution();
  const problem::Expectation& rule = solution.expectations.front();
  AuditedSolution row{.file = printable(problem::shown_path(problem, solution.source.path)),
                      .expected = problem::describe(!rule.first.empty()      ? rule.first
                                                    : !rule.required.empty() ? rule.required
                                                                             : rule.permitted),
                      .is_correct = solution.is_correct(),
                      .as_expected = as_expected,
                      .tests_run = runs.tests_run(),
                      .time_limit = runs.limits().cpu};
  for (std::size_t test = 0; test < problem.tests.size(); ++test) {
    if (!runs.outcome(test)) continue;
    const auto time = runs.outcome(test)->time;
    row.slowest = std::max(row.slowest, time);
    if (row.verdict == Verdict::Accepted) row.verdict = runs.verdict(test);
  }
  if (const auto result = runs.scored()) {
    row.verdict = result->verdict;
    row.score = result->score;
  }
  return row;
}

}  // namespace

std::vector<engine::Source> check_verdicts(Auditor& auditor,
                                           const std::vector<SolutionRuns>& all_runs) {
  const problem::ProblemSpec& problem = auditor.problem;
  std::vector<engine::Source> proven;
  std::size_t correct = 0;
  std::size_t sound = 0;
  for (const auto& runs : all_runs) {
    const problem::Solution& solution = runs.solution();
    Comparison comparison(auditor, runs, all_runs);
    const bool as_expected = std::all_of(solution.expectations.begin(), solution.expectations.end(),
                                         [&](const auto& rule) { return comparison.meets(rule); });
    auditor.result.solutions.push_back(audited(runs, problem, as_expected));
    correct += solution.is_correct() ? 1 : 0;
    sound += as_expected ? 1 : 0;
    if (as_expected && solution.is_correct()) proven.push_back(solution.source);
    if (runs.tests_over_budget() == 0) continue;
    auditor.note(fmt::format("{} ran on {} of {} within its budget; --thorough runs them all",
                             solution.source.path, runs.tests_run(),
                             count_of(problem.tests.size(), "test")));
  }
  if (correct == 0) {
    auditor.warn("solutions", problem.location,
                 "no correct solution was run, so nothing confirms the answers; give one as "
                 "SOURCE");
  }
  auditor.summarise("solutions", fmt::format("{} correct and {} wrong, {} as expected", correct,
                                             all_runs.size() - correct, sound));
  return proven;
}

}  // namespace grader::audit
