#include "judge/scoring.hpp"

#include <algorithm>
#include <cmath>

namespace grader {

void score(const Problem& problem, const std::vector<bool>& passed, SubmissionResult& result) {
  result.groups.clear();
  for (const auto& group : problem.groups) result.groups.push_back({group.name, 0, group.points});
  for (std::size_t i = 0; i < problem.tests.size(); ++i) {
    auto& group = result.groups[problem.tests[i].group];
    ++group.total;
    group.passed += passed[i] ? 1 : 0;
  }
  double earned = 0;
  double possible = 0;
  for (std::size_t i = 0; i < problem.groups.size(); ++i) {
    auto& group = result.groups[i];
    if (group.passed == group.total) {
      group.points = group.max_points;
    } else if (problem.groups[i].per_test) {
      group.points = group.max_points * static_cast<double>(group.passed) / group.total;
    }
    earned += group.points;
    possible += group.max_points;
  }
  const bool all = std::find(passed.begin(), passed.end(), false) == passed.end();
  // Rounded down, so that only a full score shows as 100.
  result.score = all ? 100 : possible > 0 ? std::floor(earned / possible * 1e4 + 1e-6) / 100 : 0;
  if (possible > 0 && std::abs(possible - 100) > 1e-9) result.points = earned;
}

}  // namespace grader
