#include "judge/lost_tests.hpp"

#include <algorithm>

#include "problem/score_tree.hpp"

namespace grader::judge {
namespace {

// From the test's own node up to `node`; empty if the test is not below it.
std::vector<const problem::ScoreNode*> ancestors_of(std::size_t test,
                                                    const problem::ScoreNode& node) {
  if (node.test == test) return {&node};
  for (const auto& child : node.children) {
    auto path = ancestors_of(test, child);
    if (path.empty()) continue;
    path.push_back(&node);
    return path;
  }
  return {};
}

void add_tests_below(const problem::ScoreNode& node, std::vector<std::size_t>& tests) {
  if (node.test) tests.push_back(*node.test);
  for (const auto& child : node.children) add_tests_below(child, tests);
}

void mark_tests_below(const problem::ScoreNode& node, std::vector<bool>& lost) {
  std::vector<std::size_t> tests;
  add_tests_below(node, tests);
  for (const auto test : tests) lost[test] = true;
}

// Climbs for as long as each group is certain to be rejected.
void mark_in_tree(const problem::ScoreTree& tree, std::size_t failed, std::vector<bool>& lost) {
  if (tree.is_scored && !tree.has_scale()) return;  // the score is then the share of tests passed
  for (const auto test : tests_after_break(tree, failed)) lost[test] = true;
  const auto path = ancestors_of(failed, tree.root);
  bool has_no_points = true;
  for (std::size_t i = 1; i < path.size(); ++i) {
    const problem::ScoreNode& node = *path[i];
    const bool takes_least = node.sum == problem::ScoreNode::Sum::Least && !tree.minimises;
    if (!tree.is_legacy) {
      has_no_points =
          node.sum == problem::ScoreNode::Sum::AllOrNothing || (takes_least && has_no_points);
      if (!tree.is_scored || (has_no_points && &node != &tree.root)) mark_tests_below(node, lost);
      continue;
    }
    if (node.ignores_sample && path[i - 1] != &node.children.back()) return;
    has_no_points = has_no_points && takes_least && node.reject_score == 0;
    if (node.may_forgive()) return;
    if (has_no_points || &node == &tree.root) mark_tests_below(node, lost);
  }
}

void mark_in_groups(const problem::ProblemSpec& problem, std::size_t failed,
                    std::vector<bool>& lost) {
  const std::size_t own = problem.tests[failed].group;
  std::vector<bool> is_capped(problem.groups.size());
  for (std::size_t i = 0; i < is_capped.size(); ++i) {
    const auto& needed = problem.groups[i].dependencies;
    is_capped[i] = std::any_of(needed.begin(), needed.end(), [&](std::size_t earlier) {
      return earlier == own || is_capped[earlier];
    });
  }
  is_capped[own] = !problem.groups[own].per_test;
  for (std::size_t i = 0; i < lost.size(); ++i)
    lost[i] = problem.all_or_nothing || is_capped[problem.tests[i].group];
}

}  // namespace

std::vector<std::size_t> tests_after_break(const problem::ScoreTree& tree, std::size_t failed) {
  std::vector<std::size_t> tests;
  // Without a scale, the score is the share of tests passed.
  if (!tree.is_legacy || (tree.is_scored && !tree.has_scale())) return tests;
  const auto path = ancestors_of(failed, tree.root);
  for (std::size_t i = 1; i < path.size(); ++i) {
    const problem::ScoreNode& node = *path[i];
    if (node.ignores_sample && path[i - 1] != &node.children.back()) break;
    const auto next = node.children.begin() + (path[i - 1] - node.children.data()) + 1;
    for (auto later = next; node.stops_at_rejection && later != node.children.end(); ++later)
      add_tests_below(*later, tests);
    if (node.may_forgive()) break;
  }
  return tests;
}

std::vector<std::size_t> tests_lost_with(const problem::ProblemSpec& problem, std::size_t failed) {
  std::vector<bool> lost(problem.tests.size());
  if (problem.scoring) {
    mark_in_tree(*problem.scoring, failed, lost);
  } else {
    mark_in_groups(problem, failed, lost);
  }
  std::vector<std::size_t> tests;
  for (std::size_t i = failed + 1; i < lost.size(); ++i) {
    if (lost[i]) tests.push_back(i);
  }
  return tests;
}

}  // namespace grader::judge
