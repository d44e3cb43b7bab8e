#include "problem/score_tree.hpp"

#include <algorithm>
#include <numeric>

namespace grader::problem {

double combine(ScoreNode::Sum sum, const std::vector<double>& scores) {
  using Sum = ScoreNode::Sum;
  if (sum == Sum::Most) return *std::max_element(scores.begin(), scores.end());
  if (sum == Sum::Least || sum == Sum::AllOrNothing) {
    return *std::min_element(scores.begin(), scores.end());
  }
  const double total = std::accumulate(scores.begin(), scores.end(), 0.0);
  return sum == Sum::Total ? total : total / static_cast<double>(scores.size());
}

}  // namespace grader::problem
