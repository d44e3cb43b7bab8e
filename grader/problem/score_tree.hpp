// Nested groups of tests, each with its own way to combine results into a verdict and a score.
#pragma once

#include <cstddef>
#include <filesystem>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace grader::problem {

inline constexpr double kUnbounded = std::numeric_limits<double>::infinity();

// A test data group, or a test.
struct ScoreNode {
  enum class Sum { Total, Average, Least, Most, AllOrNothing };
  enum class Blame { WorstError, FirstError, AlwaysAccept };

  std::string name{};                  // below data/: "secret/small"
  std::optional<std::size_t> test{};   // in ProblemSpec::tests, if it is one
  std::optional<std::size_t> group{};  // in ProblemSpec::groups, if it holds tests itself
  std::vector<ScoreNode> children{};
  Sum sum = Sum::Total;
  double best = kUnbounded;  // the highest score it can give

  // These are for legacy packages.
  Blame blame = Blame::WorstError;
  bool stops_at_rejection = true, accepts_if_any = false, ignores_sample = false;
  std::optional<std::vector<std::string>>
      grader_arguments{};  // if the package's own grader decides
  double accept_score = 1, reject_score = 0;
  double lowest = -kUnbounded, highest = kUnbounded;  // its `range`

  // Whether it may be accepted although a part of it is not.
  bool may_forgive() const {
    return blame == Blame::AlwaysAccept || accepts_if_any || grader_arguments;
  }

  // For 2025-09: the names of the earlier groups that must be passed.
  std::vector<std::string> required{};
};

struct ScoreTree {
  ScoreNode root{};        // its children are `sample`, if that has tests, and `secret`
  bool is_scored = false;  // if not, a submission gets all the points or none
  // Whether each group has a verdict of its own, by a ScoreNode's fields for legacy packages.
  bool is_legacy = true;
  bool minimises = false;
  bool validator_scores = false;  // legacy: `validation: custom score`

  bool validator_may_score = false;  // a draft's validator is free to
  bool may_forgive = false;          // some failure may leave the verdict AC
  std::filesystem::path grader{};    // for the groups with `grading: custom`

  // Whether points can be put as a percentage.
  bool has_scale() const {
    const double span = minimises ? root.highest - root.lowest : root.best;
    return span > 0 && span < kUnbounded;
  }
};

// Of at least one score. AllOrNothing counts as Least.
double combine(ScoreNode::Sum sum, const std::vector<double>& scores);

}  // namespace grader::problem
