// The benchmark's results, and the table that shows them.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace grader::bench {

using Figures = std::vector<double>;  // one for each round

enum class Ratio {
  Cost,     // ours over the baseline's; less is better
  Speedup,  // the baseline's over ours; more is better
  Gain,     // ours over the baseline's; more is better
};

// Bounds on the median ratio or, where there is no baseline, upper bounds on our own median.
struct Target {
  double must, aim;
};

struct Row {
  std::string label, unit;
  Figures ours, baseline{};
  Ratio ratio = Ratio::Cost;
  std::optional<Target> target{};
};
using Rows = std::vector<Row>;

double median(Figures figures);
std::string table_of(const Rows& rows);

}  // namespace grader::bench
