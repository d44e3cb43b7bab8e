#include "course/gradebook/adjustments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "course/gradebook/cells.hpp"

#include "course/gradebook/names.hpp"
#include "course/gradebook/sheet.hpp"
#include "course/gradebook/student_finder.hpp"

namespace grader::course {
namespace {

struct AdjustmentColumns {
  std::size_t student = kNoColumn, id = kNoColumn, problem = kNoColumn, score = kNoColumn,
              reason = kNoColumn;
  std::string repeated{};  // a title that means the same as another column's

  explicit AdjustmentColumns(const SheetRow& header) {
    for (std::size_t i = 0; i < header.cells.size(); ++i) {
      const auto title = squashed(header.at(i));
      const auto claim = [&](std::size_t& column, std::initializer_list<std::string_view> titles) {
        if (contains(titles, title) && std::exchange(column, i) != kNoColumn) {
          repeated = header.at(i);
        }
      };
      claim(student, {"student", "name", "studentname", "학생", "이름"});
      claim(id, {"studentid", "id", "학번"});
      claim(problem, {"problem", "문제"});
      claim(score, {"score", "점수"});
      claim(reason, {"reason", "reasonthestudentwillreadit", "사유"});
    }
  }

  bool suffice() const { return (student != kNoColumn || id != kNoColumn) && score != kNoColumn; }
};

AdjustmentRow adjustment_in(const Sheet& sheet, const SheetRow& row,
                            const AdjustmentColumns& columns, std::size_t width) {
  AdjustmentRow result{sheet.place(row), row.at(columns.student), row.at(columns.id),
                       row.at(columns.problem)};
  const auto fail = [&](const std::string& why) { throw InputError(result.place + ": " + why); };
  if (result.student.empty() && result.student_id.empty()) {
    fail("the student is missing; give a name or an id from gradebook.csv");
  }
  const auto& written = row.at(columns.score);
  if (contains(fold_name(written), "%")) {
    fail(
        fmt::format("{} may be the new score or a share of the judged one; write the whole new "
                    "score, as a number from 0 to 100 without %",
                    quote(written)));
  }
  const auto score = number_in(written);
  if (!score || *score > 100) {
    fail(fmt::format("the score is {}; write the whole new score, as a number from 0 to 100{}",
                     written.empty() ? "missing" : quote(written),
                     row.width() > width ? ", and put a name with a comma in quotes" : ""));
  }
  const auto& next = row.at(columns.score + 1);
  if (sheet.separator == ',' && !contains(written, ".") &&
      is_number(replace_all(fold_name(next), "%", "")) &&
      (columns.score + 1 == columns.reason || row.width() > width)) {
    fail(
        fmt::format("\"{0},{1}\" may be one score or two cells; write {0}.{1}, or {0}.0 and then "
                    "the next cell",
                    written, next));
  }
  result.adjustment = {judge::rounded_score(*score), row.at(columns.reason)};
  // People type commas in a reason without quoting it, so extra cells belong to the reason.
  for (auto i = width; i < row.width(); ++i) {
    if (columns.reason != width - 1) fail("there are more cells than the header has titles");
    result.adjustment.reason += fmt::format("{} {}", sheet.separator, row.at(i));
  }
  return result;
}

}  // namespace

std::string adjustments_template() {
  return "\ufeffstudent,problem,score,reason (the student will read it)\r\n";
}

std::vector<AdjustmentRow> read_adjustments(const fs::path& file, const std::string& encoding) {
  std::error_code ignored;
  if (fs::symlink_status(file, ignored).type() == fs::file_type::not_found) return {};
  const auto sheet = read_sheet(file, "adjustments file", encoding, [](const SheetRow& row) {
    return AdjustmentColumns(row).suffice() ? 1 : 0;
  });
  if (!sheet.header && sheet.titles.empty()) return {};
  if (!sheet.header) {
    throw InputError(sheet.name +
                     ":1: the header is missing; start with the line student,problem,score,reason");
  }
  const AdjustmentColumns columns(*sheet.header);
  if (!columns.repeated.empty()) {
    throw InputError(fmt::format("{}: the column {} repeats an earlier one; remove one of them",
                                 sheet.place(*sheet.header), quote(columns.repeated)));
  }
  // A score that will be refused counts too. Otherwise its row would be skipped as a comment.
  const auto has_score = [&](const SheetRow& row) {
    const auto cell = fold_name(row.at(columns.score));
    return std::ranges::any_of(cell, is_digit) &&
           cell.find_first_not_of("0123456789.,%+- ") == std::string::npos;
  };
  for (const auto& row : sheet.titles) {
    if (!has_score(row) || row.width() < 2) continue;
    throw InputError(sheet.place(row) + ": this row is above the header; move it below");
  }
  std::vector<AdjustmentRow> rows;
  for (const auto& row : sheet.rows) {
    const bool comment = row.at(0).starts_with('#') && !has_score(row);
    if (comment || AdjustmentColumns(row).suffice()) continue;
    rows.push_back(adjustment_in(sheet, row, columns, sheet.header->width()));
  }
  return rows;
}

void apply_adjustments(const std::vector<AdjustmentRow>& rows, ClassResults& results) {
  if (rows.empty()) return;
  const auto problems = results.summaries();
  const StudentFinder finder(results);
  const auto whole = problems.size();  // stands for all of an assignment
  std::map<std::pair<std::size_t, std::size_t>, AdjustmentRow> chosen;
  for (const auto& row : rows) {
    if (row.problem.empty() && problems.size() != 1 && !results.scheme) {
      throw InputError(row.place + ": several problems are graded; say which one this row is for");
    }
    const auto problem = !row.problem.empty() ? problem_called(row.problem, problems, row.place)
                         : results.scheme     ? whole
                                              : 0;
    const auto [entry, is_new] =
        chosen.try_emplace({finder.find(row.student, row.student_id, row.place), problem}, row);
    auto& first = entry->second.adjustment;
    if (first.score != row.adjustment.score) {
      throw InputError(fmt::format("{}: this gives {}, but {} gives the same mark {}; remove one",
                                   row.place, row.adjustment.score, entry->second.place,
                                   first.score));
    }
    if (!contains(first.reason, row.adjustment.reason)) {
      first.reason += (first.reason.empty() ? "" : "; ") + row.adjustment.reason;
    }
  }
  for (const auto& [mark, row] : chosen) {
    auto& own = results.students[mark.first];
    (mark.second == whole ? own.adjustment : own.marks.at(mark.second).adjustment) = row.adjustment;
  }
}

}  // namespace grader::course
