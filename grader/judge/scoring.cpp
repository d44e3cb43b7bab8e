#include "judge/scoring.hpp"

#include <algorithm>
#include <cmath>

#include "judge/judge_error.hpp"
#include "judge/score_rounding.hpp"
#include "judge/tree_scoring.hpp"
#include "problem/saved_tests.hpp"

namespace grader::judge {
namespace {

// Makes each saved test worth as much as the average test, and keeps the problem's total.
void share_points_with_saved_tests(const problem::ProblemSpec& problem,
                                   std::vector<GroupResult>& groups) {
  if (problem.groups.back().name != problem::kSavedFolder || !problem.groups.back().implicit)
    return;
  const double share =
      static_cast<double>(groups.back().total) / static_cast<double>(problem.tests.size());
  double total = 0;
  for (auto& group : groups) {
    total += group.max_points;
    group.max_points *= 1 - share;
  }
  groups.back().max_points = total * share;
}

void score_by_groups(const problem::ProblemSpec& problem, SubmissionResult& result) {
  std::vector<double> sum(problem.groups.size());
  std::vector<double> weight(problem.groups.size());
  std::vector<double> worst(problem.groups.size(), 1);
  for (std::size_t i = 0; i < problem.tests.size(); ++i) {
    const std::size_t group = problem.tests[i].group;
    const double share = i < result.tests.size() ? result.tests[i].earned_share() : 0;
    sum[group] += share * problem.tests[i].weight;
    weight[group] += problem.tests[i].weight;
    worst[group] = std::min(worst[group], share);
  }
  double earned = 0;
  double possible = 0;
  // What a group's worst test earned, or that of any group which it depends on.
  std::vector<double> floor(problem.groups.size());
  for (std::size_t i = 0; i < problem.groups.size(); ++i) {
    double cap = 1;
    for (const auto earlier : problem.groups[i].dependencies) cap = std::min(cap, floor[earlier]);
    floor[i] = std::min(cap, worst[i]);
    auto& group = result.groups[i];
    const bool shared = problem.groups[i].per_test && weight[i] > 0;
    group.points = group.max_points * std::min(cap, shared ? sum[i] / weight[i] : worst[i]);
    earned += group.points;
    possible += group.max_points;
  }
  const bool is_perfect = *std::min_element(worst.begin(), worst.end()) == 1;
  result.score = is_perfect ? 100 : as_percentage(earned, possible);
  if (possible > 0 && std::abs(possible - 100) > 1e-9) result.points = earned;
}

}  // namespace

double as_percentage(double earned, double possible) {
  return possible > 0 ? rounded_score(std::clamp(earned / possible, 0.0, 1.0) * 100) : 0;
}

void score(const problem::ProblemSpec& problem, SubmissionResult& result,
           const GroupGrader& custom) {
  result.groups.clear();
  for (const auto& group : problem.groups) result.groups.push_back({group.name, 0, group.points});
  for (std::size_t i = 0; i < problem.tests.size(); ++i) {
    auto& group = result.groups[problem.tests[i].group];
    ++group.total;
    group.passed += i < result.tests.size() && result.tests[i].verdict == Verdict::Accepted ? 1 : 0;
  }
  share_points_with_saved_tests(problem, result.groups);

  if (const TestResult* failed = result.first_failure()) {
    result.verdict = failed->verdict;
    result.message = failed->message;
  }
  if (problem.scoring) {
    score_by_tree(problem, result, custom);
  } else {
    score_by_groups(problem, result);
  }
  // Where the judge failed on one test, the verdicts on the others cannot be trusted either.
  if (const TestResult* ours = first_judge_error(result)) {
    result.verdict = Verdict::JudgeError;
    result.message = ours->message;
  }
  if (problem.all_or_nothing && (result.verdict != Verdict::Accepted || result.score < 100)) {
    result.score = 0;
    if (result.points) result.points = 0;
  }
}

}  // namespace grader::judge
