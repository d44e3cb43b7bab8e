#include "judge/scoring.hpp"

#include <algorithm>
#include <cmath>

#include "judge/package_scoring.hpp"
#include "model/score.hpp"

namespace grader {

double as_percentage(double earned, double possible) {
  return possible > 0 ? rounded_score(std::clamp(earned / possible, 0.0, 1.0) * 100) : 0;
}

void score(const Problem& problem, SubmissionResult& result) {
  result.groups.clear();
  for (const auto& group : problem.groups) result.groups.push_back({group.name, 0, group.points});
  std::vector<double> sum(problem.groups.size()), worst(problem.groups.size(), 1);
  bool all = true;
  for (std::size_t i = 0; i < problem.tests.size(); ++i) {
    const std::size_t group = problem.tests[i].group;
    const bool ran = i < result.tests.size();
    const double share = ran ? result.tests[i].earned_share() : 0;
    ++result.groups[group].total;
    result.groups[group].passed += ran && result.tests[i].verdict == Verdict::Accepted ? 1 : 0;
    sum[group] += share;
    worst[group] = std::min(worst[group], share);
    all = all && share == 1;
  }
  if (problem.package && problem.package->scoring) return score_package(problem, result);
  double earned = 0;
  double possible = 0;
  // What a group's worst test earned, or that of any group which it depends on.
  std::vector<double> floor(problem.groups.size());
  for (std::size_t i = 0; i < problem.groups.size(); ++i) {
    double cap = 1;
    for (const auto earlier : problem.groups[i].dependencies) cap = std::min(cap, floor[earlier]);
    floor[i] = std::min(cap, worst[i]);
    auto& group = result.groups[i];
    const bool shared = problem.groups[i].per_test && group.total > 0;
    group.points = group.max_points * std::min(cap, shared ? sum[i] / group.total : worst[i]);
    earned += group.points;
    possible += group.max_points;
  }
  result.score = all ? 100 : as_percentage(earned, possible);
  if (possible > 0 && std::abs(possible - 100) > 1e-9) result.points = earned;
}

}  // namespace grader
