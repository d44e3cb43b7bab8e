#include "course/gradebook/columns.hpp"

#include <algorithm>

#include "course/gradebook/cells.hpp"
#include "course/gradebook/names.hpp"

namespace grader::course {
namespace {

using Fit = MarkColumn::Fit;

bool mentions(std::string_view text, std::initializer_list<std::string_view> phrases) {
  const auto words = " " + join(words_of(text), " ") + " ";
  return std::any_of(phrases.begin(), phrases.end(), [&](std::string_view phrase) {
    return contains(words, " " + std::string(phrase) + " ");
  });
}

struct NumberInText {
  std::string_view before, digits, after;
};

NumberInText last_number(std::string_view text) {
  const auto end = text.find_last_of("0123456789") + 1;
  const auto begin = text.substr(0, end).find_last_not_of("0123456789.,") + 1;
  return {text.substr(0, begin), text.substr(begin, end - begin), text.substr(end)};
}

// "Castle (1234)"
void describe_canvas(MarkColumn& column) {
  const auto number = last_number(column.title);
  const bool has_id = number.before.ends_with('(') && number.after == ")";
  if (has_id) column.name = trim(number.before.substr(0, number.before.size() - 1));
  if (!has_id && !number_in(column.points_text)) column.fit = Fit::OnlyIfNamed;
  const bool computed =
      mentions(column.title, {"current score", "current points", "current grade", "final score",
                              "final points", "final grade", "override score", "override grade"});
  if (mentions(column.points_text, {"read only"}) || (computed && !has_id)) column.fit = Fit::Never;
}

// "Castle [Total Pts: 100 Score] |1234"
void describe_blackboard(MarkColumn& column) {
  const std::string_view title = column.title;
  const auto open = title.rfind('[');
  const auto close = title.rfind(']');
  if (open == std::string_view::npos || close == std::string_view::npos || close < open) {
    column.fit = contains(title, "|") ? Fit::NotInPoints : Fit::OnlyIfNamed;
    column.name = trim(title.substr(0, title.rfind('|')));
    return;
  }
  column.name = trim(title.substr(0, open));
  const auto number = last_number(title.substr(open + 1, close - open - 1));
  // What a number means in such a column depends on its settings, which the file leaves out.
  if (mentions(number.after, {"percentage", "letter", "text", "complete", "백분율", "문자",
                              "텍스트", "완료", "prozentsatz", "porcentaje", "pourcentage"})) {
    column.fit = Fit::NotInPoints;
  } else if (mentions(number.before, {"total pts"}) &&
             number.digits.rfind(',') + 4 == number.digits.size()) {
    column.points_text = replace_all(number.digits, ",", "");  // in English, "1,000" is a thousand
  } else {
    column.points_text = number.digits;
  }
  if (mentions(number.before, {"up to", "최대", "bis zu", "hasta"}) ||
      contains({"total", "weightedtotal", "overallgrade", "합계"}, squashed(column.name))) {
    column.fit = Fit::Never;
  }
}

// "Castle Points Grade <Numeric MaxPoints:20 Weight:10>"
void describe_brightspace(MarkColumn& column) {
  constexpr std::string_view kMaximum = "MaxPoints:";
  const std::string_view title = column.title;
  const auto open = std::min(title.rfind('<'), title.size());
  const auto details = title.substr(open);
  column.name = trim(title.substr(0, open));
  for (const std::string_view kind : {" Points Grade", " Scheme Symbol", " Text Grade"}) {
    if (!column.name.ends_with(kind)) continue;
    column.name.resize(column.name.size() - kind.size());
    column.fit = kind == " Points Grade" ? Fit::Fits : Fit::NotInPoints;
  }
  if (const auto at = details.find(kMaximum); at != std::string_view::npos) {
    const auto rest = trim(details.substr(at + kMaximum.size()));
    column.points_text = rest.substr(0, rest.find_first_not_of("0123456789.,"));
  }
  if (!details.empty() && !details.starts_with("<Numeric")) column.fit = Fit::NotInPoints;
  if (details.empty() && column.name == title) column.fit = Fit::OnlyIfNamed;
  if (mentions(title.substr(0, open),
               {"numerator", "denominator", "weighted grade", "final grade", "end of line"})) {
    column.fit = Fit::Never;
  }
}

// "Assignment: Castle (Real)" from Moodle's course gradebook; "Castle /20" or "Castle (20 pts)".
void describe_plain(const SheetLayout& layout, MarkColumn& column) {
  const std::string_view title = column.title;
  const auto open = title.rfind('(');
  const auto kind = open == std::string_view::npos ? "" : squashed(title.substr(open));
  const bool derived =
      contains({"percentage", "letter", "feedback", "백분율", "문자", "피드백"}, kind);
  const auto number = last_number(title);
  const auto before = lower(trim(number.before));
  if (derived || contains({"real", "실수", "실제"}, kind)) {
    const auto name = title.substr(0, open);
    column.name = trim(name.substr(name.find(':') + 1));
  } else if (contains({"pts", "pt", "points", "marks", "점", "점만점"}, squashed(number.after)) ||
             before.ends_with(" /") || before.ends_with("(/") || before.ends_with("out of") ||
             before.ends_with("(max") || before.ends_with("(max:")) {
    if (column.points_text.empty()) column.points_text = number.digits;
    const auto end = number.before.find_last_of("([/");
    column.name = trim(number.before.substr(0, end));
  }
  const bool describes_student =
      contains({"",          "no",      "number",   "section",    "group",       "groups",
                "team",      "class",   "year",     "department", "institution", "major",
                "phone",     "status",  "state",    "late",       "date",        "note",
                "notes",     "comment", "comments", "feedback",   "remarks",     "middlename",
                "suspended", "번호",    "순번",     "분반",       "반",          "학년",
                "학과",      "전공",    "소속",     "기관",       "부서",        "비고"},
               squashed(column.name));
  const bool computed = mentions(column.name, {"total", "average", "overall", "last downloaded",
                                               "합계", "총점", "총합", "평균", "다운로드"});
  std::size_t words = 0;
  bool has_letter_grade = false;
  for (const auto& student : layout.students) {
    const auto& cell = layout.sheet.rows[student.row].at(column.index);
    words += takes_a_mark(cell) || is_excused(cell) ? 0 : 1;
    has_letter_grade |= contains({"a", "b", "c", "pass", "fail", "complete"}, squashed(cell));
  }
  if (describes_student || computed) {
    column.fit = Fit::OnlyIfNamed;
  } else if (derived) {
    column.fit = Fit::NotInPoints;
  } else if (words * 2 > layout.students.size()) {
    const bool is_assignment =
        has_letter_grade || !column.points_text.empty() || !number.digits.empty();
    column.fit = is_assignment ? Fit::NotInPoints : Fit::OnlyIfNamed;
  }
}

}  // namespace

std::optional<double> points_in(std::string text) {
  const auto mark = text.find_last_of(".,");
  if (mark == std::string::npos) return number_in(text);
  text = replace_all(text, text[mark] == '.' ? "," : ".", "");
  return text.size() - text.find_last_of(".,") == 4 ? std::nullopt : number_in(text);
}

MarkColumn describe_column(const SheetLayout& layout, std::size_t index,
                           const SheetRow* points_row) {
  const auto& title = layout.header.at(index);
  MarkColumn column{index, title, title};
  if (points_row != nullptr) column.points_text = points_row->at(index);
  if (layout.system == CourseSystem::Canvas) {
    describe_canvas(column);
  } else if (layout.system == CourseSystem::Blackboard) {
    describe_blackboard(column);
  } else if (layout.system == CourseSystem::Brightspace) {
    describe_brightspace(column);
  } else {
    describe_plain(layout, column);
  }
  column.points = points_in(column.points_text);
  if (column.points == 0.0 && column.fit == Fit::Fits) column.fit = Fit::NotInPoints;
  return column;
}

bool takes_a_mark(std::string_view cell) {
  if (cell.ends_with('%')) cell.remove_suffix(1);
  if (cell.starts_with('\'')) cell.remove_prefix(1);  // Moodle writes '- to avoid a formula
  if (cell.starts_with('-')) cell.remove_prefix(1);
  return contains({"", "-", "–", "—"}, cell) || number_in(cell) ||
         mentions(cell,
                  {"needs grading", "needs marking", "in progress", "ready to post", "채점 필요"});
}

bool is_excused(std::string_view cell) {
  return contains({"ex", "exc", "excused", "exempt", "exempted", "excluded", "면제"},
                  squashed(cell));
}

}  // namespace grader::course
