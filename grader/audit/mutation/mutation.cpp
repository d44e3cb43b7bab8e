#include "audit/mutation/mutation.hpp"

#include <algorithm>
#include <tuple>

#include "audit/mutation/survivor_search.hpp"
#include "audit/mutation/survivors.hpp"

namespace grader::audit {

MutationResult mutate_and_judge(engine::Job& job, const judge::PreparedProblem& problem,
                                const std::vector<engine::Source>& correct,
                                const MutationOptions& options) {
  MutationResult result{.seed = options.seed};
  if (options.mutants == 0) return result;
  const auto originals = mutation::originals_among(job, problem, correct, result.notes);
  if (originals.empty()) {
    result.notes.emplace_back("there is no correct solution in C or C++ to mutate; give one");
    return result;
  }
  for (const auto& original : originals) result.solutions.push_back(original.source.path);

  const auto mutants = mutation::build_mutants(job, problem.spec(), originals, options);

  auto survivors = mutation::survivors_among(job, problem, mutants, result.notes);
  std::stable_sort(survivors.begin(), survivors.end(), [](const auto* a, const auto* b) {
    return std::tie(a->change.file, a->change.line) < std::tie(b->change.file, b->change.line);
  });
  if (!survivors.empty())
    mutation::search_survivors(job, problem.spec(), problem.runner(), survivors, result);

  result.total = mutants.size();
  result.caught = mutants.size() - survivors.size();
  for (const auto& survivor : result.survivors) {
    ++(survivor.escape ? result.escaped : result.undecided);
  }
  return result;
}

}  // namespace grader::audit
