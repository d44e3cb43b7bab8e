#include "course/gradebook/course_gradebook.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "course/gradebook/cells.hpp"
#include "course/gradebook/column_choice.hpp"
#include "course/gradebook/columns.hpp"
#include "course/gradebook/matching.hpp"
#include "course/gradebook/names.hpp"
#include "course/standing.hpp"

namespace grader::course {
namespace {

// '.' or ',', or 0 if the cell is no number with decimals.
char decimal_mark_of(const std::string& cell) {
  const auto at = cell.find_first_of(".,");
  return at != std::string::npos && cell.size() - at != 4 && number_in(cell) ? cell[at] : '\0';
}

char decimal_mark_for(const SheetLayout& layout, const MarkColumn& target) {
  if (const char mark = decimal_mark_of(target.points_text)) return mark;
  for (const auto& row : layout.sheet.rows) {
    if (const char mark = decimal_mark_of(row.at(target.index))) return mark;
  }
  for (const auto& row : layout.sheet.rows) {
    for (const auto& column : layout.columns) {
      if (const char mark = decimal_mark_of(row.at(column.index))) return mark;
    }
  }
  // Spreadsheets separate cells with semicolons where the comma is the decimal mark.
  return layout.sheet.separator == ';' ? ',' : '.';
}

std::string written_mark(double score, const ChosenColumn& choice, char decimal_mark) {
  const auto value = judge::score_as_points(score, choice.points);
  const auto& points = choice.column.points_text;
  const bool padded = points.size() > 3 && !is_digit(points[points.size() - 3]);
  auto text = padded ? fmt::format("{:.2f}", value) : fmt::to_string(value);
  std::replace(text.begin(), text.end(), '.', decimal_mark);
  return text;
}

std::string why_unmarked(const StudentMarks& student, const ChosenColumn& choice) {
  for (std::size_t i = 0; i < student.marks.size(); ++i) {
    const auto& mark = student.marks[i];
    if (choice.problem.value_or(i) != i || mark.score()) continue;
    if (mark.is_judge_error()) return "judge error; run again";
    if (mark.state == Mark::State::Ambiguous) return "the submission is ambiguous";
    if (mark.state == Mark::State::Waiting) return "the submission is still being judged";
  }
  return "nothing to grade";
}

std::string why_protected(const ListedStudent& listed, const std::string& cell) {
  if (is_excused(cell)) return "excused";
  if (listed.is_locked) return "the grade is locked";
  return takes_a_mark(cell) ? "" : "the cell holds " + quote(cell);
}

// Blackboard starts each file's name with the title of the column that it was handed in for.
bool is_for_another_column(const Student& student, const MarkColumn& column) {
  return std::ranges::none_of(student.entries, [&](const std::string& entry) {
    return squashed(entry).starts_with(squashed(column.name + student.id));
  });
}

// Moodle takes it for HTML.
std::string as_moodle_comment(const Strings& lines) {
  const auto text = replace_all(replace_all(join(lines, "\n"), "&", "&amp;"), "<", "&lt;");
  return inert(replace_all(replace_all(text, "\r", ""), "\n", "<br>"));
}

// Undoes what a spreadsheet did to an export, where its own system's importer would refuse it.
std::string bytes_to_upload(const SheetLayout& layout, std::vector<CellEdit> edits,
                            Strings& notes) {
  const auto& sheet = layout.sheet;
  const bool canvas = layout.system == CourseSystem::Canvas;
  EditableText result{edited_text(sheet, edits), sheet.source.encoding};
  if (!canvas && layout.system != CourseSystem::Moodle) return saved_bytes(result);
  const bool is_plain_utf8 = result.encoding.empty() && is_utf8(result.text);
  if (canvas && (!is_plain_utf8 || (sheet.separator != ',' && sheet.separator != ';'))) {
    notes.emplace_back("saved as UTF-8 with commas, since Canvas would refuse it as it was");
    std::stable_sort(edits.begin(), edits.end(),
                     [](const CellEdit& a, const CellEdit& b) { return a.row < b.row; });
    std::string text = "\ufeff";
    auto edit = edits.begin();
    const auto add = [&](const SheetRow& row) {
      Strings cells(layout.header.cells.size());
      for (std::size_t i = 0; i < cells.size(); ++i) cells[i] = csv_cell(row.at(i), ',');
      for (; edit != edits.end() && edit->row == &row; ++edit) {
        cells.at(edit->column) = csv_cell(edit->value, ',');
      }
      text += join(cells, ",") + "\r\n";
    };
    add(layout.header);
    std::for_each(sheet.rows.begin(), sheet.rows.end(), add);
    return text;
  }
  if (layout.header.line > 1) {
    notes.emplace_back("left out the lines above the header, which the upload would refuse");
    const std::size_t bom = result.text.starts_with("\ufeff") ? 3 : 0;
    result.text.erase(bom, layout.header.cells[0].begin - bom);
  }
  if (!canvas && (!is_plain_utf8 || sheet.separator != ',')) {
    notes.emplace_back("this is not UTF-8 with commas: set Moodle's upload form to match");
  }
  return saved_bytes(result);
}

}  // namespace

struct CourseGradebook::Plan {
  SheetLayout layout{};
  std::vector<ChosenColumn> columns{};
};

CourseGradebook::CourseGradebook(const fs::path& file, const GradebookOptions& options,
                                 const std::vector<problem::ProblemSummary>& problems) {
  auto plan = std::make_shared<Plan>(Plan{read_layout(file, options.encoding)});
  plan->columns = choose_columns(plan->layout, options, problems);
  plan_ = std::move(plan);
}

std::map<std::string, std::string> CourseGradebook::submission_times() const {
  const auto& layout = plan_->layout;
  std::map<std::string, std::string> times;
  for (const auto& listed : layout.students)
    times[listed.own_id] = layout.sheet.rows[listed.row].at(layout.time_column);
  return times;
}

FilledGradebook CourseGradebook::fill(const ClassResults& results) const {
  const auto& layout = plan_->layout;
  const auto matches = match_students(layout, results);
  FilledGradebook filled;
  auto& notes = filled.notes;
  for (const auto& line : matches.unmatched) notes.push_back("not matched: " + line);
  for (const auto& line : matches.to_check) notes.push_back("check: " + line);

  std::vector<CellEdit> edits;
  std::string decimal_marks;
  for (const auto& choice : plan_->columns) {
    const auto& column = choice.column;
    filled.columns.push_back(printable(column.title));
    decimal_marks += decimal_mark_for(layout, column);
    if (!choice.is_new) continue;
    notes.push_back(
        fmt::format("added the column {}, out of {}", quote(column.title), choice.points));
    edits.push_back({&layout.header, column.index, column.title});
    for (const auto& row : layout.sheet.rows) {
      if (row.cells.size() <= column.index) edits.push_back({&row, column.index});
    }
  }

  for (std::size_t i = 0; i < layout.students.size(); ++i) {
    const auto& listed = layout.students[i];
    const auto& row = layout.sheet.rows[listed.row];
    const auto& match = matches.rows[i];
    const auto who = label_of(
        listed.name, listed.own_id.empty() && !listed.ids.empty() ? listed.ids[0] : listed.own_id);
    if (!match.student) {
      notes.push_back(fmt::format(
          "left untouched: {}: {}", who,
          match.is_doubtful ? "no submission is surely theirs" : "no submission matches"));
      continue;
    }
    const auto& student = results.students[*match.student];
    const auto before = edits.size();
    for (std::size_t c = 0; c < plan_->columns.size(); ++c) {
      const auto& choice = plan_->columns[c];
      const auto& cell = row.at(choice.column.index);
      const auto where = plan_->columns.size() > 1 ? who + " in " + quote(choice.column.name) : who;
      const auto score =
          choice.problem ? student.marks.at(*choice.problem).score() : student.total();
      auto why = why_protected(listed, cell);
      const bool has_mark = std::any_of(cell.begin(), cell.end(), is_digit);
      if (why.empty() && has_mark && choice.is_guess &&
          results.system == CourseSystem::Blackboard && layout.system == results.system &&
          is_for_another_column(student.student, choice.column)) {
        why = fmt::format(
            "{} has a mark already, and the files are named for another column; to "
            "replace it, give --gradebook-column",
            quote(choice.column.name));
      }
      if (why.empty() && !score) why = why_unmarked(student, choice);
      if (!why.empty()) {
        notes.push_back(fmt::format("left untouched: {}: {}", where, why));
        continue;
      }
      auto value = written_mark(*score, choice, decimal_marks[c]);
      if (has_mark && number_in(cell) != number_in(value)) {
        notes.push_back(fmt::format("replaced: {}: {} with {}", where, printable(cell), value));
      }
      edits.push_back({&row, choice.column.index, std::move(value)});
    }
    if (edits.size() == before) continue;
    ++filled.filled;
    const auto comment = as_moodle_comment(review_lines(results, student));
    if (comment.empty() || layout.comment_column == kNoColumn) continue;
    const auto& old = row.at(layout.comment_column);
    if (!old.empty() && old != comment)
      notes.push_back(fmt::format("replaced: {}: the comment {}", who, quote(old, 300)));
    edits.push_back({&row, layout.comment_column, comment});
  }
  filled.bytes = bytes_to_upload(layout, std::move(edits), notes);
  return filled;
}

}  // namespace grader::course
