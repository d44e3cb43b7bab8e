#include "audit/solutions.hpp"

#include <algorithm>

#include "problem/inclusion.hpp"

namespace grader::audit {
namespace {

// Empty if it can be run here.
std::string why_not_run(Auditor& auditor, const engine::Language& language) {
  try {
    auditor.job.compiler().toolchain(language);
  } catch (const engine::MissingTool& error) {
    return error.what();
  }
  return problem::refusal_of_language(auditor.problem, language, auditor.job.languages());
}

void share_budget(const std::optional<Duration>& budget, std::vector<SolutionRuns>& all_runs) {
  const auto takers = std::count_if(all_runs.begin(), all_runs.end(),
                                    [](const SolutionRuns& each) { return each.needs_budget(); });
  for (auto& runs : all_runs) {
    if (!budget) {
      runs.want_every_test();
    } else if (runs.needs_budget()) {
      runs.set_budget(*budget / std::min<long>(takers, 4));
    } else if (!runs.solution().is_correct()) {
      runs.set_budget(runs.limits().cpu * 5);  // to look for its margin
    }
  }
}

bool should_not_compile(const problem::Solution& solution) {
  return std::any_of(
      solution.expectations.begin(), solution.expectations.end(),
      [](const problem::Expectation& each) { return each.first.contains(Verdict::CompileError); });
}

}  // namespace

std::vector<SolutionRuns> run_solutions(Auditor& auditor, const judge::PreparedProblem& problem,
                                        problem::KnownSolutions known) {
  for (const auto& each : known.left_out) {
    auditor.add({each.is_broken ? AuditFinding::Error : AuditFinding::Warning, "solutions",
                 each.file, "it was not run: " + each.reason});
  }
  const auto custom = judge::custom_grader(auditor.job, problem.spec());
  std::vector<SolutionRuns> all_runs;
  for (auto& solution : known.solutions) {
    if (const auto why = why_not_run(auditor, *solution.source.language); !why.empty()) {
      auditor.warn("solutions", solution.source.path, "it was not run: " + why);
    } else {
      all_runs.emplace_back(std::move(solution), problem.spec(), custom);
    }
  }
  share_budget(auditor.options.budget, all_runs);

  std::vector<judge::JudgeRequest> requests;
  std::vector<bool> compiled;
  for (auto& runs : all_runs) {
    requests.push_back(runs.request());
    requests.back().events.on_compiled = [&](const engine::BuildOutcome& outcome) {
      if (outcome.host_error) throw HostError(*outcome.host_error);
      compiled.push_back(outcome.build.program.has_value());
      if (compiled.back() || should_not_compile(runs.solution())) return;
      auditor.error("solutions", runs.solution().source.path,
                    "it does not compile; fix it:\n" + outcome.build.message);
    };
  }
  judge::judge(auditor.job, problem, std::move(requests));

  std::vector<SolutionRuns> judged;
  for (std::size_t i = 0; i < all_runs.size(); ++i) {
    if (compiled[i]) judged.push_back(std::move(all_runs[i]));
  }
  return judged;
}

}  // namespace grader::audit
