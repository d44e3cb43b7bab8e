#include "audit/mutation/fix.hpp"

#include <algorithm>
#include <map>

#include "judge/new_tests.hpp"
#include "problem/saved_tests.hpp"

namespace grader::audit {

void fix_escapes(const problem::Workspace& workspace, const problem::ProblemSpec& problem,
                 MutationResult& result) {
  if (result.killers.empty()) return;
  const auto folder = workspace.make_place_to_save(problem);
  for (const auto& killer : result.killers) {
    result.added.push_back(
        judge::save_test(problem, folder, "mutant", killer.input, killer.expected.value_or("")));
  }
}

std::vector<std::size_t> greedy_set_cover(const std::vector<std::vector<std::size_t>>& sets) {
  std::map<std::size_t, int> times_covered;
  const auto count_covered = [&](const std::vector<std::size_t>& set, int times) {
    return std::count_if(set.begin(), set.end(),
                         [&](std::size_t item) { return times_covered[item] == times; });
  };
  std::vector<std::size_t> chosen;
  while (true) {
    const auto best = std::max_element(sets.begin(), sets.end(), [&](const auto& a, const auto& b) {
      return count_covered(a, 0) < count_covered(b, 0);
    });
    if (best == sets.end() || count_covered(*best, 0) == 0) break;
    for (const auto item : *best) ++times_covered[item];
    chosen.push_back(best - sets.begin());
  }
  std::erase_if(chosen, [&](std::size_t set) {
    if (count_covered(sets[set], 1) > 0) return false;
    for (const auto item : sets[set]) --times_covered[item];
    return true;
  });
  return chosen;
}

}  // namespace grader::audit
