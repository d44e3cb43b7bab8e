#include "audit/audit.hpp"

#include <fmt/format.h>

#include "audit/checker.hpp"
#include "audit/duplicates.hpp"
#include "audit/generators.hpp"
#include "audit/solutions.hpp"
#include "audit/time_margin.hpp"
#include "audit/verdicts.hpp"
#include "judge/prepared_problem.hpp"
#include "judge/time_limit.hpp"
#include "problem/test_builder.hpp"
#include "problem/tools.hpp"

namespace grader::audit {
namespace {

// Runs a step that needs the problem's own programs. Returns why it failed, or nothing if it did
// not.
std::string failure_of(Auditor& auditor, const std::function<void()>& step) {
  try {
    step();
    return {};
  } catch (const HostError&) {
    throw;
  } catch (const Error& error) {
    auditor.require_sound_host();
    return error.what();
  }
}

// Gives each test its files, and drops those for which the reference has no answer. Checksums and
// validity have checks of their own, so neither may stop this.
void make_tests(Auditor& auditor) {
  problem::ProblemSpec& problem = auditor.problem;
  problem::ProblemSpec lenient = problem;
  lenient.checksums.clear();
  const auto build = [&] {
    return failure_of(auditor, [&] { lenient = problem::with_built_tests(auditor.job, lenient); });
  };
  // First as `judge` does, to share its cache.
  bool built = build().empty();
  lenient.validators.clear();
  built = built || build().empty();
  if (built) {
    problem.tests = std::move(lenient.tests);
    return;
  }
  // Each failure may take the reference's whole time limit.
  constexpr std::size_t kMostFailures = 3;
  std::set<std::string> failures;
  for (auto& test : std::exchange(problem.tests, {})) {
    if (test.answer.empty() && failures.size() == kMostFailures) continue;
    lenient.tests = {std::move(test)};
    const auto failure = build();
    if (failure.empty()) {
      problem.tests.push_back(std::move(lenient.tests.front()));
    } else if (failures.insert(failure).second) {
      auditor.error("solutions", problem.reference,
                    "the reference gives no answer; fix it, or the input:\n" + failure);
    }
  }
}

problem::KnownSolutions solutions_to_audit(Auditor& auditor,
                                           const std::vector<engine::Source>& sources) {
  const problem::ProblemSpec& problem = auditor.problem;
  auto known =
      problem::known_solutions(problem, auditor.job.languages(), auditor.options.include_path);
  const auto known_as = [&](const fs::path& path) {
    return std::find_if(known.solutions.begin(), known.solutions.end(),
                        [&](const problem::Solution& each) {
                          return real_path(each.source.path) == real_path(path);
                        });
  };
  for (const auto& source : sources) {
    const auto twin = known_as(source.path);
    if (twin != known.solutions.end() && twin->is_correct()) continue;
    known.solutions.push_back(problem::correct_solution(source, "the command line"));
  }
  if (auditor.options.reference_may_be_slow &&
      known_as(problem.reference) == known.solutions.end()) {
    known.solutions.push_back(
        {problem::load_tool(auditor.job, problem, problem.reference),
         {{.origin = "--reference", .permitted = {Verdict::Accepted, Verdict::TimeLimit}}}});
  }
  return known;
}

// False if there is still none.
bool find_time_limit(Auditor& auditor) {
  problem::ProblemSpec& problem = auditor.problem;
  const auto failure =
      failure_of(auditor, [&] { problem = judge::with_time_limit(auditor.job, problem); });
  if (failure.empty()) return true;
  auditor.error("time-limit", problem.location, "no time limit can be inferred: " + failure);
  // Correct solutions are still worth judging, and tell why.
  problem.time_limit_rule->is_applied = true;
  problem.limits.cpu = std::chrono::seconds(5);
  return false;
}

bool can_judge(Auditor& auditor) {
  const auto failure = failure_of(auditor, [&] {
    const judge::TestRunner runner(auditor.job, auditor.problem);
    judge::custom_grader(auditor.job, auditor.problem);
  });
  if (failure.empty()) return true;
  auditor.error("checker", judging_file(auditor.problem),
                "no solution can be judged until this is fixed:\n" + failure);
  return false;
}

// Returns the correct solutions that passed.
std::vector<engine::Source> check_judging(Auditor& auditor, const judge::PreparedProblem& prepared,
                                          problem::KnownSolutions known, bool has_limit) {
  const problem::ProblemSpec& problem = prepared.spec();
  if (!has_limit)
    std::erase_if(known.solutions,
                  [](const problem::Solution& each) { return !each.is_correct(); });
  const auto all_runs = run_solutions(auditor, prepared, std::move(known));
  auto proven = check_verdicts(auditor, all_runs);
  std::vector<bool> solved(problem.tests.size());
  for (const auto& runs : all_runs) {
    for (std::size_t test = 0; runs.solution().is_correct() && test < solved.size(); ++test) {
      if (runs.outcome(test) && runs.verdict(test) == Verdict::Accepted) solved[test] = true;
    }
  }
  check_checker(auditor, prepared.runner(), solved);
  if (has_limit) check_time_margins(auditor, all_runs);
  return proven;
}

void check_mutants(Auditor& auditor, const judge::PreparedProblem* prepared,
                   const std::vector<engine::Source>& correct) {
  if (auditor.options.mutation.mutants == 0) return;
  if (correct.empty()) {
    auditor.note("nothing was mutated, since no correct solution passed the tests");
    return;
  }
  auto& mutation = auditor.result.mutation;
  const auto stopped = failure_of(auditor, [&] {
    mutation = mutate_and_judge(auditor.job, *prepared, correct, auditor.options.mutation);
  });
  if (!stopped.empty()) {
    auditor.error("mutants", auditor.problem.location,
                  "mutation stopped; fix this first:\n" + stopped);
    return;
  }
  for (const auto& [file, failure] : mutation->refuted) {
    auditor.error(
        "solutions", file,
        fmt::format("it should be correct, but gets {} on the generated input {} ({}); "
                    "fix it or the reference",
                    code_of(failure.run.verdict), quote(failure.input), failure.run.message));
  }
  for (auto& survivor : mutation->survivors) {
    survivor.file = problem::shown_path(auditor.problem, survivor.file);
    if (!survivor.escape) continue;
    auditor.error("mutants", survivor.file,
                  fmt::format("a mutant escaped: with line {} changed to `{}` it passes every "
                              "test, but fails on {}; --fix adds such inputs as tests",
                              survivor.line, survivor.after, quote(survivor.escape->input)));
  }
}

}  // namespace

AuditResult audit(engine::Job& job, problem::ProblemSpec given,
                  const std::vector<engine::Source>& sources, const AuditOptions& options) {
  Auditor auditor(job, std::move(given), options);
  const problem::ProblemSpec& problem = auditor.problem;
  auto known = solutions_to_audit(auditor, sources);
  const auto listed = problem.tests.size();
  const auto validators = build_validators(auditor);
  GeneratorCheck generators(auditor, validators);
  make_tests(auditor);
  if (problem.tests.size() < listed) {
    auditor.note(count_of(listed - problem.tests.size(), "test") +
                 " could not be made, and had no part in the other checks");
  }
  check_inputs(auditor, validators);
  check_duplicates(auditor);
  std::vector<engine::Source> correct;
  std::optional<judge::PreparedProblem> prepared;
  if (!problem.tests.empty() && can_judge(auditor)) {
    const bool has_limit = find_time_limit(auditor);
    prepared.emplace(job, problem, judge::ProblemChecks::Skip);
    correct = check_judging(auditor, *prepared, std::move(known), has_limit);
  }
  generators.repeat();
  if (problem.tests.size() == listed)
    check_mutants(auditor, prepared ? &*prepared : nullptr, correct);
  auditor.result.problem = problem.summary();
  auditor.result.problem.test_count = listed;
  return auditor.finish();
}

}  // namespace grader::audit
