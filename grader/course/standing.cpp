#include "course/standing.hpp"

#include <fmt/format.h>
#include <algorithm>

namespace grader::course {
namespace {

std::optional<double> reviewed_points(const StudentMarks& row, std::size_t part) {
  std::optional<double> sum;
  for (const auto& review : row.reviews) {
    if (review.part == part && review.points) sum = sum.value_or(0) + *review.points;
  }
  return sum;
}

// Empty where StudentMarks::total would be without a scheme, unless people gave points.
std::optional<double> points_earned(const MarkingScheme& scheme, const StudentMarks& row) {
  if (row.adjustment) return scheme.total() * row.adjustment->score / 100;
  std::optional<double> sum;
  double late_share = 0;
  for (std::size_t p = 0; p < row.marks.size(); ++p) {
    const Mark& mark = row.marks[p];
    const auto score = mark.score();
    if (!score && mark.state != Mark::State::Missing) return std::nullopt;
    if (score) sum = sum.value_or(0) + judge::score_as_points(*score, scheme.points[p]);
    // Work that came after the cutoff is not reviewed, and costs the other work nothing.
    if (mark.late_share < 1) late_share = std::max(late_share, mark.late_share);
  }
  const auto is_in_time = [](const Mark& mark) {
    return mark.state != Mark::State::Missing && mark.late_share < 1;
  };
  const auto is_missing = [](const Mark& mark) { return mark.state == Mark::State::Missing; };
  if (std::ranges::none_of(row.marks, is_in_time) && !std::ranges::all_of(row.marks, is_missing))
    late_share = 1;
  for (std::size_t m = 0; m < scheme.manual.size(); ++m) {
    if (const auto points = reviewed_points(row, row.marks.size() + m))
      sum = sum.value_or(0) + std::max(0.0, *points) * (1 - late_share);
  }
  return sum;
}

void warn_of_unreviewed(ClassResults& results, const MarkingScheme& scheme) {
  for (std::size_t m = 0; m < scheme.manual.size(); ++m) {
    const auto count = std::ranges::count_if(results.students, [&](const StudentMarks& row) {
      return row.total() && !row.adjustment && !reviewed_points(row, row.marks.size() + m);
    });
    auto warning = fmt::format(
        "no review gives points for {} to {}, so that part counts as 0 for now",
        quote(scheme.manual[m].name), count_of(static_cast<std::size_t>(count), "student"));
    if (count > 0 && !contains(results.warnings, warning))
      results.warnings.push_back(std::move(warning));
  }
}

}  // namespace

void settle_standings(ClassResults& results) {
  const auto scheme = results.marking_scheme();
  for (auto& row : results.students) {
    for (std::size_t p = 0; p < row.marks.size(); ++p) {
      if (const auto points = reviewed_points(row, p))
        row.marks[p].reviewed = *points / scheme.points[p] * 100;
    }
    if (!results.scheme) continue;
    auto& standing = row.standing.emplace();
    if (const auto points = points_earned(scheme, row)) {
      standing.score = row.adjustment ? row.adjustment->score
                                      : judge::rounded_score(*points / scheme.total() * 100);
      standing.points = std::round(*points * 100) / 100;
    }
  }
  warn_of_unreviewed(results, scheme);
}

std::string mark_text(std::optional<double> score) {
  return score ? fmt::format("{:g}", *score) : "no mark";
}

Strings review_lines(const ClassResults& results, const StudentMarks& row) {
  const auto scheme = results.marking_scheme();
  const auto problems = results.problems.size();
  Strings lines;
  for (const auto& [part, points, comment, private_note] : row.reviews) {
    if (!points && comment.empty()) continue;
    const bool is_manual = part >= problems;
    std::string line = !part       ? ""
                       : is_manual ? scheme.manual[*part - problems].name
                                   : results.problems[*part].summary.name;
    if (part && points) {
      line += is_manual ? fmt::format(" ({:g} of {:g} points)", *points,
                                      scheme.manual[*part - problems].points)
                        : fmt::format(" ({:+g} points)", *points);
    }
    lines.push_back(line.append(line.empty() || comment.empty() ? "" : ": ").append(comment));
  }
  if (const auto& set = row.adjustment)
    lines.push_back("Your teacher set the overall score" +
                    (set->reason.empty() ? "" : ": " + set->reason));
  return lines;
}

}  // namespace grader::course
