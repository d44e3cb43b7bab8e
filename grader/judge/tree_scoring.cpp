#include "judge/tree_scoring.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "judge/scoring.hpp"
#include "problem/score_tree.hpp"

namespace grader::judge {
namespace {

bool is_worse(const Grade& a, const Grade& b) {
  constexpr std::array kOrder = {Verdict::JudgeError, Verdict::RuntimeError, Verdict::MemoryLimit,
                                 Verdict::TimeLimit,  Verdict::OutputLimit,  Verdict::WrongAnswer};
  return std::find(kOrder.begin(), kOrder.end(), a.verdict) <
         std::find(kOrder.begin(), kOrder.end(), b.verdict);
}

bool exceeds(double points, double bound) {
  return points > bound + 1e-9 * std::max(1.0, std::abs(bound));
}

Grade setters_fault(const problem::ScoreNode& node, const std::string& fault) {
  return {Verdict::JudgeError, 0,
          printable((node.name.empty() ? "data" : node.name) + ": " + fault)};
}

double combined(problem::ScoreNode::Sum sum, const std::vector<Grade>& grades) {
  std::vector<double> points;
  points.reserve(grades.size());
  for (const auto& grade : grades) points.push_back(grade.points);
  return problem::combine(sum, points);
}

Grade by_default_grader(const problem::ScoreNode& node, const std::vector<Grade>& grades) {
  const auto accepted = [](const Grade& each) { return each.accepted(); };
  const auto blamed = node.blame == problem::ScoreNode::Blame::FirstError
                          ? std::find_if_not(grades.begin(), grades.end(), accepted)
                          : std::min_element(grades.begin(), grades.end(), is_worse);
  const bool excused = node.blame == problem::ScoreNode::Blame::AlwaysAccept ||
                       (node.accepts_if_any && std::any_of(grades.begin(), grades.end(), accepted));
  Grade grade = excused || blamed == grades.end() ? Grade() : *blamed;
  grade.points = combined(node.sum, grades);
  return grade;
}

class TreeGrader {
 public:
  TreeGrader(const problem::ScoreTree& tree, SubmissionResult& result, const GroupGrader& custom)
      : tree_(tree), result_(result), custom_(custom) {}

  Grade grade() {
    const problem::ScoreNode& root = tree_.root;
    if (tree_.is_legacy) return legacy_group(root);
    Grade all;
    for (const auto& part : root.children) {
      const Grade own = current_group(part, tree_.is_scored && part.name == "secret");
      if (all.accepted() || (tree_.is_scored && own.verdict == Verdict::JudgeError)) all = own;
      all.points = own.points;  // `secret` comes last
    }
    return all;
  }

 private:
  // One that did not run shares the fate of the one that stopped the judging.
  TestResult result_of(const problem::ScoreNode& test) const {
    if (*test.test < result_.tests.size()) return result_.tests[*test.test];
    const TestResult* failure = result_.first_failure();
    return {.verdict = failure != nullptr ? failure->verdict : Verdict::WrongAnswer,
            .message = failure != nullptr ? failure->message : "not run"};
  }

  Grade recorded(const problem::ScoreNode& node, Grade grade) {
    if (node.group) result_.groups[*node.group].points = grade.points;
    return grade;
  }

  Grade legacy_test(const problem::ScoreNode& test, const problem::ScoreNode& group) const {
    const TestResult run = result_of(test);
    const bool accepted = run.verdict == Verdict::Accepted;
    if (accepted && !tree_.validator_may_score &&
        run.points.has_value() != tree_.validator_scores) {
      return setters_fault(
          test,
          run.points
              ? "the validator wrote score.txt, but problem.yaml lacks `validation: custom score`"
              : "the validator wrote no score.txt, which `validation: custom score` needs");
    }
    return {run.verdict, accepted ? run.points.value_or(group.accept_score) : group.reject_score,
            accepted ? "" : run.message};
  }

  Grade legacy_group(const problem::ScoreNode& node) {
    std::vector<Grade> grades;
    for (const auto& child : node.children) {
      Grade own = child.test ? legacy_test(child, node) : legacy_group(child);
      if (own.verdict == Verdict::JudgeError) return own;
      if (node.ignores_sample && &child != &node.children.back()) continue;
      grades.push_back(std::move(own));
      if (node.stops_at_rejection && !grades.back().accepted()) break;
    }
    Grade grade = node.grader_arguments ? custom_(*node.grader_arguments, grades)
                                        : by_default_grader(node, grades);
    if (tree_.is_scored && grade.accepted() &&
        (exceeds(grade.points, node.highest) || exceeds(-grade.points, -node.lowest))) {
      return setters_fault(node, fmt::format("the score {:g} is outside the range {:g} to {:g}",
                                             grade.points, node.lowest, node.highest));
    }
    return recorded(node, std::move(grade));
  }

  Grade current_test(const problem::ScoreNode& test, const problem::ScoreNode& group,
                     bool scored) const {
    const TestResult run = result_of(test);
    if (run.verdict != Verdict::Accepted) return {run.verdict, 0, run.message};
    if (!scored) return {};
    if (group.sum == problem::ScoreNode::Sum::AllOrNothing && (run.points || run.share)) {
      return setters_fault(test, "the validator gave a score in a pass-fail group");
    }
    if (test.best == problem::kUnbounded && !run.points) {
      return setters_fault(test,
                           "the validator wrote no score.txt, which an unbounded group needs");
    }
    const double points = run.points ? *run.points : test.best * run.share.value_or(1);
    if (points < 0 || exceeds(points, test.best)) {
      return setters_fault(
          test, fmt::format("the validator's score {:g} is outside 0 to {:g}", points, test.best));
    }
    return {.points = points};
  }

  Grade current_group(const problem::ScoreNode& node, bool scored) {
    for (const auto& name : node.required) {
      if (!failed_.contains(name)) continue;
      failed_.insert(node.name);
      return failed_grade_;
    }
    std::vector<Grade> grades;
    grades.reserve(node.children.size());
    Grade grade;
    for (const auto& child : node.children) {
      grades.push_back(child.test ? current_test(child, node, scored)
                                  : current_group(child, scored));
      if (!grade.accepted() && !scored) continue;
      if (grades.back().verdict == Verdict::JudgeError) return grades.back();
      if (grade.accepted()) grade = grades.back();
    }
    if (!grade.accepted()) {
      if (failed_.empty()) failed_grade_ = {grade.verdict, 0, grade.message};
      failed_.insert(node.name);
    }
    if (!scored) return grade;
    const double whole = grade.accepted() ? node.best : 0;
    grade.points =
        node.sum == problem::ScoreNode::Sum::AllOrNothing ? whole : combined(node.sum, grades);
    if (exceeds(grade.points, node.best)) {
      return setters_fault(node, fmt::format("the score {:g} is over its max_score of {:g}",
                                             grade.points, node.best));
    }
    return recorded(node, std::move(grade));
  }

  const problem::ScoreTree& tree_;
  SubmissionResult& result_;
  const GroupGrader& custom_;
  std::set<std::string> failed_;
  Grade failed_grade_;  // of the first among them
};

// From 0 to 1.
double share_of_scale(const problem::ScoreTree& tree, double points,
                      const std::vector<GroupResult>& groups) {
  const problem::ScoreNode& root = tree.root;
  if (tree.has_scale()) {
    return tree.minimises ? (root.highest - points) / (root.highest - root.lowest)
                          : points / root.best;
  }
  std::size_t passed = 0;
  std::size_t total = 0;
  for (const auto& group : groups) {
    if (!group.name.starts_with("secret")) continue;
    passed += group.passed;
    total += group.total;
  }
  return static_cast<double>(passed) / static_cast<double>(total);
}

}  // namespace

void score_by_tree(const problem::ProblemSpec& problem, SubmissionResult& result,
                   const GroupGrader& custom) {
  const problem::ScoreTree& tree = *problem.scoring;
  const Grade own = TreeGrader(tree, result, custom).grade();
  // Saved tests follow the package's own, in a group of theirs.
  const bool has_saved = problem.groups.back().implicit;
  Grade all = own;
  for (std::size_t i = 0; has_saved && all.accepted() && i < result.tests.size(); ++i) {
    const TestResult& test = result.tests[i];
    if (problem.groups[problem.tests[i].group].implicit && test.verdict != Verdict::Accepted) {
      all = {test.verdict, 0, test.message};
    }
  }
  result.verdict = all.verdict;
  result.message = all.message;

  const bool forfeits = all.verdict == Verdict::JudgeError || (tree.is_legacy && !own.accepted());
  for (auto& group : result.groups) {
    if (!tree.is_scored) group.points = all.accepted() ? group.max_points : 0;
    if (forfeits || (group.max_points == 0 && group.name.starts_with("sample"))) group.points = 0;
  }
  result.score = !tree.is_scored && all.accepted() ? 100 : 0;
  if (!tree.is_scored) return;
  result.points = forfeits ? 0 : own.points;
  if (forfeits) return;

  double share = share_of_scale(tree, own.points, result.groups);
  if (GroupResult& saved = result.groups.back(); has_saved && saved.max_points > 0) {
    const auto count = static_cast<double>(saved.total);
    const double passed = static_cast<double>(saved.passed) / count;
    saved.points = saved.max_points * passed;
    share += (passed - share) * count / static_cast<double>(problem.tests.size());
  }
  result.score = as_percentage(share, 1);
}

}  // namespace grader::judge
