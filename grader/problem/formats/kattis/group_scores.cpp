#include "problem/formats/kattis/group_scores.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace grader::problem::kattis {
namespace {

using Sum = ScoreNode::Sum;

std::vector<double> bests_below(const ScoreNode& node) {
  std::vector<double> bests;
  bests.reserve(node.children.size());
  for (const auto& child : node.children) bests.push_back(child.best);
  return bests;
}

// A `range` is often wider than the real scores, so it counts only if a validator gives the scores.
void settle_legacy(ScoreNode& node, bool validator_scores) {
  for (auto& child : node.children) {
    if (!child.test) settle_legacy(child, validator_scores);
    if (child.test && !validator_scores) child.best = node.accept_score;
  }
  node.best =
      node.ignores_sample ? node.children.back().best : combine(node.sum, bests_below(node));
  if (validator_scores) node.best = std::min(node.best, node.highest);
  if (node.grader_arguments) node.best = node.highest;
}

void settle_current(const PackageFiles& files, ScoreNode& node, const ScoreNode* secret) {
  const auto folder = files.root() / "data" / node.name;
  const bool counts = secret == nullptr || secret->sum != Sum::AllOrNothing;
  if (!counts && node.best == kUnbounded) node.best = 0;
  if (node.best == kUnbounded &&
      (node.sum == Sum::AllOrNothing || (secret != nullptr && secret->best != kUnbounded))) {
    files.fail(folder,
               "this group needs a number as max_score in its test_group.yaml, since it is "
               "pass-fail or data/secret has a maximum");
  }
  const auto count = static_cast<double>(node.children.size());
  for (auto& child : node.children) {
    if (!child.test) settle_current(files, child, &node);
    if (child.test) child.best = node.sum == Sum::Total ? node.best / count : node.best;
  }
  if (node.group || node.sum == Sum::AllOrNothing || node.best == kUnbounded) return;
  const double reachable = combine(node.sum, bests_below(node));
  if (std::abs(reachable - node.best) > 1e-6) {
    files.warn(folder, fmt::format("its groups can score {:g}, but its max_score is {:g}",
                                   reachable, node.best));
  }
}

void describe_groups(const ScoreNode& node, bool counts, ProblemSpec& problem) {
  for (const auto& child : node.children) {
    if (!child.test) describe_groups(child, counts, problem);
  }
  if (!node.group) return;
  const Package& package = *problem.package;
  Group& group = problem.groups[*node.group];
  group.per_test = package.scores_as_legacy ? !node.stops_at_rejection
                                            : package.is_scored && node.sum == Sum::Total;
  group.points = counts && package.is_scored && node.best != kUnbounded ? node.best : 0;
  for (std::size_t i = 0; i < *node.group; ++i) {
    if (contains(node.required, problem.groups[i].name)) group.dependencies.push_back(i);
  }
}

// Shares 100 points among a pass-fail problem's groups, for reports that show groups.
void spread_points(ProblemSpec& problem) {
  const auto is_secret = [](const Test& test) { return test.name.starts_with("secret/"); };
  const auto secret = std::count_if(problem.tests.begin(), problem.tests.end(), is_secret);
  const double total =
      secret > 0 ? static_cast<double>(secret) : static_cast<double>(problem.tests.size());
  for (const auto& test : problem.tests)
    problem.groups[test.group].points += secret == 0 || is_secret(test) ? 1 : 0;
  for (auto& group : problem.groups) group.points = 100 * group.points / total;
}

}  // namespace

void describe_scored_group(const Settings& settings, const ScoreNode& parent,
                           const std::vector<Group>& earlier, ScoreNode& node) {
  const bool is_secret = parent.name.empty();
  node.sum = is_secret ? Sum::Total : Sum::AllOrNothing;
  if (is_secret) node.best = 100;
  if (const auto most = settings.find("max_score")) {
    node.best = lower(most->text()) == "unbounded" ? kUnbounded : most->number();
  }
  if (const auto way = settings.find("score_aggregation")) {
    const auto word = one_of(*way, way->text(), {"pass-fail", "sum", "min"});
    node.sum = word == "sum" ? Sum::Total : word == "min" ? Sum::Least : Sum::AllOrNothing;
  }
  node.required = parent.required;
  const auto required = settings.find("require_pass");
  if (!required) return;
  Strings known = {"sample"};
  for (const auto& group : earlier) {
    if (group.name != "sample") known.push_back(group.name);
  }
  for (const auto& name : words_of(*required)) {
    node.required.push_back(contains(known, name) ? name : "secret/" + name);
    if (contains(known, node.required.back())) continue;
    required->fail(fmt::format("require_pass names {}, which is no earlier group (there are {})",
                               quote(name), printable(join(known, ", "))));
  }
}

void refuse_scores(const Settings& settings, const std::string& where) {
  for (const char* key : {"max_score", "score_aggregation", "require_pass"}) {
    if (const auto value = settings.find(key)) {
      value->fail(fmt::format("{} does not apply to {}; remove it", value->key(), where));
    }
  }
}

void compute_max_scores(const PackageFiles& files, const Metadata& metadata, ScoreTree& tree,
                        ProblemSpec& problem) {
  const Package& package = *problem.package;
  ScoreNode& root = tree.root;
  if (package.scores_as_legacy) {
    settle_legacy(root, metadata.validator_scores);
  } else if (package.is_scored) {
    settle_current(files, root.children.back(), nullptr);
    root.best = root.children.back().best;
  }
  for (const auto& top : root.children) {
    describe_groups(top, top.name == "secret" || (package.scores_as_legacy && !root.ignores_sample),
                    problem);
  }
  if (!package.is_scored) return spread_points(problem);
  if (!tree.has_scale()) {
    files.warn(
        files.root() / "data",
        fmt::format("the points have no {}, so the score out of 100 is the share of secret tests "
                    "passed; the points are given beside it",
                    package.scores_as_legacy ? "finite range" : "max_score"));
  }
}

}  // namespace grader::problem::kattis
