#include "tests/bench/table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"

namespace grader::bench {
namespace {

// Three digits, without an exponent.
std::string rounded(double value) {
  const int decimals = value >= 100 ? 0 : value >= 10 ? 1 : value >= 0.1 ? 2 : 3;
  return fmt::format("{:.{}f}", value, decimals);
}

// What the target bounds, round by round.
Figures scores_of(const Row& row) {
  Figures scores = row.ours;
  for (std::size_t i = 0; i < row.baseline.size(); ++i) {
    scores[i] =
        row.ratio == Ratio::Speedup ? row.baseline[i] / scores[i] : scores[i] / row.baseline[i];
  }
  return scores;
}

Strings cells_of(const Row& row) {
  const Figures scores = scores_of(row);
  const double score = median(scores);
  const bool alone = row.baseline.empty();
  const bool is_cost = row.ratio == Ratio::Cost;
  const std::string unit = " " + row.unit;
  const char* sense = is_cost ? "as much" : row.ratio == Ratio::Speedup ? "faster" : "as many";
  const auto [least, most] = std::minmax_element(scores.begin(), scores.end());
  Strings cells{row.label, rounded(median(row.ours)) + unit,
                alone ? "" : rounded(median(row.baseline)) + unit,
                alone ? "" : rounded(score) + "× " + sense,
                scores.size() > 1 ? rounded(*least) + "–" + rounded(*most) : ""};
  if (!row.target) return cells;
  const auto meets = [&](double bound) { return is_cost ? score <= bound : score >= bound; };
  for (const double bound : {row.target->must, row.target->aim}) {
    cells.push_back(fmt::format("{} {}{}", is_cost ? "≤" : "≥", bound, alone ? unit : "×"));
  }
  cells.emplace_back(meets(row.target->aim) ? "Aim" : meets(row.target->must) ? "Must" : "neither");
  return cells;
}

}  // namespace

double median(Figures figures) {
  std::sort(figures.begin(), figures.end());
  return (figures[(figures.size() - 1) / 2] + figures[figures.size() / 2]) / 2;
}

std::string table_of(const Rows& rows) {
  std::vector<Strings> lines{
      {"Workload", "Ours", "Baseline", "Ratio", "Spread", "Must", "Aim", "Holds"}};
  lines.reserve(rows.size() + 1);
  for (const auto& row : rows) lines.push_back(cells_of(row));
  std::vector<std::size_t> widths(lines.front().size());
  for (const auto& cells : lines) {
    for (std::size_t i = 0; i < cells.size(); ++i) {
      widths[i] = std::max(widths[i], display_width(cells[i]));
    }
  }
  std::string table;
  for (const auto& cells : lines) {
    std::string line;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      line += cells[i] + std::string(widths[i] + 2 - display_width(cells[i]), ' ');
    }
    table.append(trim(line)).append("\n");
  }
  return table;
}

}  // namespace grader::bench
