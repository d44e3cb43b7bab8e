#include "course/gradebook/column_choice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "base/error.hpp"
#include "course/gradebook/cells.hpp"
#include "course/gradebook/names.hpp"

namespace grader::course {
namespace {

using Columns = std::vector<const MarkColumn*>;

// Compares whole words, so "hw1" is not found in "hw10". A name like "1" is too common to count.
bool names_problem(const MarkColumn& column, const problem::ProblemSummary& problem) {
  auto names = problem.aliases;
  names.insert(names.end(), {problem.name, problem.title});
  const auto words = words_of(column.name);
  return std::any_of(names.begin(), names.end(), [&](const std::string& name) {
    const auto wanted = squashed(name);
    if (wanted.size() < 3) return !wanted.empty() && wanted == join(words, "");
    for (std::size_t first = 0; first < words.size(); ++first) {
      std::string run;
      for (auto i = first; i < words.size() && run.size() < wanted.size(); ++i) run += words[i];
      if (run == wanted) return true;
    }
    return false;
  });
}

std::string listed(const Columns& columns) {
  constexpr std::size_t kMostListed = 60;
  std::string text;
  for (std::size_t i = 0; i < std::min(columns.size(), kMostListed); ++i) {
    text += "\n  " + quote(columns[i]->title, 200);
  }
  if (columns.size() > kMostListed)
    text += fmt::format("\n  and {} more", columns.size() - kMostListed);
  return text;
}

class ColumnChooser {
 public:
  ColumnChooser(const SheetLayout& layout, const GradebookOptions& options,
                const std::vector<problem::ProblemSummary>& problems)
      : layout_(layout), options_(options), problems_(problems) {
    for (const auto& column : layout.columns) {
      if (column.fit == MarkColumn::Fit::Fits) fitting_.push_back(&column);
    }
  }

  std::vector<ChosenColumn> choose() {
    if (options_.points && !(*options_.points > 0 && std::isfinite(*options_.points))) {
      throw InputError("--gradebook-points must be a number above 0");
    }
    if (options_.columns.empty()) choose_unaided();
    for (std::size_t i = 0; i < options_.columns.size(); ++i) choose_named(i);
    std::set<std::size_t> columns;
    std::set<std::optional<std::size_t>> marks;
    for (auto& choice : chosen_) {
      if (!columns.insert(choice.column.index).second || !marks.insert(choice.problem).second) {
        fail("--gradebook-column names a column or a problem twice; give each problem its own");
      }
      choice.points = points_of(choice.column);
    }
    return chosen_;
  }

 private:
  [[noreturn]] void fail(const std::string& why) const {
    throw InputError(layout_.sheet.place(layout_.header) + ": " + why);
  }

  // A course system would ignore a new column, or make a new assignment from it.
  bool may_add() const { return fitting_.empty() && layout_.system == CourseSystem::None; }

  MarkColumn new_column(const std::string& title) const {
    return {layout_.header.cells.size() + chosen_.size(), title, title,
            options_.points.value_or(100)};
  }

  void choose_unaided() {
    if (may_add()) {
      const auto title = fmt::format("Score (out of {})", options_.points.value_or(100));
      chosen_.push_back({.column = new_column(title), .is_new = true});
      return;
    }
    if (fitting_.empty()) {
      fail(
          "no column takes points; create the assignment and export the gradebook again, or name "
          "a column with --gradebook-column");
    }
    std::set<const MarkColumn*> naming;
    bool one_each = true;
    for (std::size_t i = 0; i < problems_.size(); ++i) {
      std::size_t count = 0;
      for (const auto* column : fitting_) {
        if (!names_problem(*column, problems_[i])) continue;
        ++count;
        naming.insert(column);
        chosen_.push_back({*column, i});
      }
      one_each = one_each && count == 1;
    }
    const auto rivals = ruled_out(!naming.empty());
    if (rivals.empty() && one_each && naming.size() == problems_.size()) return;
    const bool one_for_all = one_each && naming.size() == 1;
    if (!rivals.empty() || (!one_for_all && (!naming.empty() || fitting_.size() > 1))) {
      fail(fmt::format(
          "say which column gets the marks with --gradebook-column NAME{}. These fit:{}{}",
          problems_.size() > 1 ? " (the total) or PROBLEM=NAME" : "", listed(fitting_),
          rivals.empty()
              ? ""
              : "\nThese may be meant, and need --gradebook-points N if the file gives none:" +
                    listed(rivals)));
    }
    chosen_ = {{.column = one_for_all ? **naming.begin() : *fitting_[0], .is_guess = !one_for_all}};
  }

  // The columns that cannot take marks but may still be this assignment's. Another column must not
  // be chosen just because these are ruled out.
  Columns ruled_out(bool one_is_named) const {
    Columns rivals;
    for (const auto& column : layout_.columns) {
      const bool is_assignment = column.fit == MarkColumn::Fit::NotInPoints;
      if (!is_assignment && column.fit != MarkColumn::Fit::OnlyIfNamed) continue;
      // Moodle and Brightspace export one assignment in several forms: "HW (Real)", "HW (Letter)".
      const auto is_same = [&](const MarkColumn* other) { return other->name == column.name; };
      const bool has_forms =
          layout_.system == CourseSystem::None || layout_.system == CourseSystem::Brightspace;
      if (has_forms && std::ranges::any_of(fitting_, is_same)) continue;
      const bool named = std::ranges::any_of(
          problems_,
          [&](const problem::ProblemSummary& problem) { return names_problem(column, problem); });
      if (one_is_named ? is_assignment && named : is_assignment || named) rivals.push_back(&column);
    }
    return rivals;
  }

  Columns titled(std::string_view written) const {
    const auto wanted = fold_name(trim(written));
    Columns by_title, by_name, fitting_by_name;
    for (const auto& column : layout_.columns) {
      if (fold_name(column.title) == wanted) by_title.push_back(&column);
      const auto bare = fold_name(trim(column.title.substr(0, column.title.rfind('('))));
      if (fold_name(column.name) != wanted && bare != wanted) continue;
      by_name.push_back(&column);
      if (column.fit == MarkColumn::Fit::Fits) fitting_by_name.push_back(&column);
    }
    if (!by_title.empty()) return by_title;
    return fitting_by_name.empty() ? by_name : fitting_by_name;
  }

  void choose_named(std::size_t position) {
    std::string_view title = options_.columns[position];
    std::optional<std::size_t> problem;
    const auto equals = title.find('=');
    const bool paired = equals != std::string_view::npos && titled(title).empty();
    if (paired) {
      problem = problem_called(trim(title.substr(0, equals)), problems_, "--gradebook-column");
      title.remove_prefix(equals + 1);
    } else if (options_.columns.size() == problems_.size()) {
      problem = position;
    } else if (options_.columns.size() > 1) {
      fail(fmt::format("{} are named for {}; name one for the total, or each as PROBLEM=COLUMN",
                       count_of(options_.columns.size(), "column"),
                       count_of(problems_.size(), "problem")));
    }
    const auto found = titled(title);
    if (found.empty() && may_add()) {
      chosen_.push_back({.column = new_column(inert(title)), .problem = problem, .is_new = true});
      return;
    }
    const auto& column = only(found, title);
    const auto named = [&](const problem::ProblemSummary& other) {
      return names_problem(column, other);
    };
    if (!paired && problem && !named(problems_[*problem]) &&
        std::any_of(problems_.begin(), problems_.end(), named)) {
      fail(fmt::format("in this order, {} would get the marks for {}; write PROBLEM=COLUMN",
                       quote(column.title), quote(problems_[*problem].name)));
    }
    chosen_.push_back({column, problem});
  }

  const MarkColumn& only(const Columns& found, std::string_view title) const {
    if (found.size() > 1) {
      fail(fmt::format("several columns are called {}; give the whole title, or rename one:{}",
                       quote(title), listed(found)));
    }
    if (!found.empty() && found[0]->fit != MarkColumn::Fit::Never) return *found[0];
    Strings names;
    names.reserve(fitting_.size());
    for (const auto* column : fitting_) names.push_back(column->name);
    fail(fmt::format(
        "{}{}",
        found.empty() ? "no column for marks is called " + quote(title) + suggestion(title, names)
                      : quote(found[0]->title) + " is computed by the course system",
        fitting_.empty() ? "" : "\nThese fit:" + listed(fitting_)));
  }

  double points_of(const MarkColumn& column) const {
    const auto stated = column.points.value_or(0);
    if (stated == 0 && !options_.points) {
      fail(
          fmt::format("the file does not say how many points {} is worth; add --gradebook-points N",
                      quote(column.title)));
    }
    if (stated == 0) return *options_.points;
    const bool needed = std::any_of(chosen_.begin(), chosen_.end(), [](const ChosenColumn& other) {
      return other.column.points.value_or(0) == 0;
    });
    if (!needed && options_.points.value_or(stated) != stated) {
      fail(fmt::format("{} is worth {} points, not {}; leave out --gradebook-points",
                       quote(column.title), stated, *options_.points));
    }
    return stated;
  }

  const SheetLayout& layout_;
  const GradebookOptions& options_;
  const std::vector<problem::ProblemSummary>& problems_;
  Columns fitting_;
  std::vector<ChosenColumn> chosen_;
};

}  // namespace

std::vector<ChosenColumn> choose_columns(const SheetLayout& layout, const GradebookOptions& options,
                                         const std::vector<problem::ProblemSummary>& problems) {
  return ColumnChooser(layout, options, problems).choose();
}

}  // namespace grader::course
