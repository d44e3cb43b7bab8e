// Rounds scores, in the same way wherever they are shown.
#pragma once

#include <algorithm>
#include <cmath>

namespace grader::judge {

// A percentage to two places. It is rounded down, so that only a full score shows as 100.
inline double rounded_score(double percent) { return std::floor(percent * 100 + 1e-6) / 100; }

// A rounded percentage as points, to the nearest hundredth: 66.66% of 30 is 20. Only a full score
// gives all the points.
inline double score_as_points(double percent, double out_of) {
  if (percent >= 100) return out_of;
  const double below_full = std::max(0.0, std::ceil(out_of * 100 - 1e-7) - 1);
  return std::min(std::round(percent * out_of + 1e-7), below_full) / 100;
}

}  // namespace grader::judge
