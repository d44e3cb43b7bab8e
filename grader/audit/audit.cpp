#include "audit/audit.hpp"

#include <fmt/core.h>

#include "audit/checker.hpp"
#include "audit/duplicates.hpp"
#include "audit/generators.hpp"
#include "audit/solution_runs.hpp"
#include "audit/time_margin.hpp"
#include "audit/verdicts.hpp"
#include "judge/time_limit.hpp"
#include "problem/test_builder.hpp"

namespace grader {
namespace {

// Gives each test its files, and drops those for which the reference has no answer. Checksums and
// validity have checks of their own, so neither may stop this.
void make_tests(Inspection& inspection) {
  Problem& problem = inspection.problem;
  Problem lenient = problem;
  lenient.checksums.clear();
  const auto failure_of = [&]() -> std::string {
    try {
      build_tests(inspection.pipeline, lenient);
      return {};
    } catch (const JudgeError& error) {
      inspection.require_sound_host(error.what());
      return error.what();
    } catch (const InputError& error) {
      return error.what();
    }
  };
  // First as `judge` does, to share its cache.
  bool built = failure_of().empty();
  lenient.validator.clear();
  built = built || failure_of().empty();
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
    const auto failure = failure_of();
    if (failure.empty()) {
      problem.tests.push_back(std::move(lenient.tests.front()));
    } else if (failures.insert(failure).second) {
      inspection.error("solutions", problem.reference,
                       "the reference gives no answer; mend it, or the input:\n" + failure);
    }
  }
}

KnownSolutions solutions_to_audit(Inspection& inspection, const std::vector<Source>& sources) {
  const Problem& problem = inspection.problem;
  auto known =
      known_solutions(problem, inspection.pipeline.languages(), inspection.options.include_path);
  const auto known_as = [&](const fs::path& path) {
    return std::find_if(known.solutions.begin(), known.solutions.end(), [&](const Solution& each) {
      return real_path(each.source.path) == real_path(path);
    });
  };
  for (const auto& source : sources) {
    const auto twin = known_as(source.path);
    if (twin != known.solutions.end() && twin->is_correct()) continue;
    known.solutions.push_back(correct_solution(source, "the command line"));
  }
  if (inspection.options.reference_may_be_slow &&
      known_as(problem.reference) == known.solutions.end()) {
    known.solutions.push_back(
        {inspection.pipeline.load_tool(problem.reference),
         {{.origin = "--reference", .permitted = {Verdict::Accepted, Verdict::TimeLimit}}}});
  }
  return known;
}

// False if there is still none.
bool find_time_limit(Inspection& inspection) {
  try {
    settle_time_limit(inspection.pipeline, inspection.problem);
    return true;
  } catch (const InputError& error) {
    inspection.error("time-limit", inspection.problem.location, error.what());
  } catch (const JudgeError& error) {
    inspection.require_sound_host(error.what());
    inspection.error(
        "time-limit", judging_file(inspection.problem),
        std::string("no time limit can be inferred until this is mended:\n") + error.what());
  }
  return false;
}

// Returns the correct solutions that passed.
std::vector<Source> check_judging(Inspection& inspection, KnownSolutions known) {
  Problem& problem = inspection.problem;
  std::optional<Referee> referee;
  try {
    referee.emplace(inspection.pipeline, problem);
  } catch (const JudgeError& error) {
    inspection.require_sound_host(error.what());
    inspection.error(
        "checker", judging_file(problem),
        std::string("no solution can be judged until this is mended:\n") + error.what());
    return {};
  }
  const bool has_limit = find_time_limit(inspection);
  if (!has_limit) {
    // The others are still worth judging, and tell why.
    problem.limits.cpu = std::chrono::seconds(5);
    std::erase_if(known.solutions, [](const Solution& each) { return !each.is_correct(); });
  }
  const auto specimens = run_solutions(inspection, *referee, std::move(known));
  auto proven = check_verdicts(inspection, specimens);
  std::vector<bool> solved(problem.tests.size());
  for (const auto& specimen : specimens) {
    for (std::size_t test = 0; specimen.solution().is_correct() && test < solved.size(); ++test) {
      if (specimen.outcome(test) && specimen.verdict(test) == Verdict::Accepted)
        solved[test] = true;
    }
  }
  check_checker(inspection, *referee, solved);
  if (has_limit) check_time_margins(inspection, specimens);
  return proven;
}

void check_mutants(Inspection& inspection, const std::vector<Source>& correct) {
  if (inspection.options.mutation.mutants == 0) return;
  if (correct.empty()) {
    inspection.note("nothing was mutated, since no correct solution passed the tests");
    return;
  }
  auto& mutation = inspection.result.mutation;
  try {
    mutation = mutate_and_judge(inspection.pipeline, inspection.problem, correct,
                                inspection.options.mutation);
  } catch (const JudgeError& error) {
    inspection.require_sound_host(error.what());
    inspection.error("mutants", inspection.problem.location,
                     std::string("mutation stopped; mend this first:\n") + error.what());
    return;
  }
  for (const auto& [file, failure] : mutation->refuted) {
    inspection.error(
        "solutions", file,
        fmt::format("it should be correct, but gets {} on the generated input {} ({}); "
                    "fix it or the reference",
                    code_of(failure.run.verdict), quote(failure.input), failure.run.message));
  }
  for (auto& survivor : mutation->survivors) {
    survivor.file = shown_path(inspection.problem, survivor.file);
    if (!survivor.escape) continue;
    inspection.error("mutants", survivor.file,
                     fmt::format("a mutant escaped: with line {} changed to `{}` it passes every "
                                 "test, but fails on {}; --fix adds such inputs as tests",
                                 survivor.line, survivor.after, quote(survivor.escape->input)));
  }
}

}  // namespace

AuditResult audit(Pipeline& pipeline, Problem& problem, const std::vector<Source>& sources,
                  const AuditOptions& options) {
  problem.is_checked = true;  // below, where each fault is a finding and not a refusal
  Inspection inspection(pipeline, problem, options);
  auto known = solutions_to_audit(inspection, sources);
  const auto listed = problem.tests.size();
  const Validators validators(inspection);
  GeneratorCheck generators(inspection, validators);
  make_tests(inspection);
  if (problem.tests.size() < listed) {
    inspection.note(count_of(listed - problem.tests.size(), "test") +
                    " could not be made, and had no part in the other checks");
  }
  check_inputs(inspection, validators);
  check_duplicates(inspection);
  std::vector<Source> correct;
  if (!problem.tests.empty()) correct = check_judging(inspection, std::move(known));
  generators.repeat();
  if (problem.tests.size() == listed) check_mutants(inspection, correct);
  inspection.result.problem = problem.summary();
  inspection.result.problem.test_count = listed;
  return inspection.finish();
}

}  // namespace grader
