#include "course/gradebook/layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "course/gradebook/cells.hpp"
#include "course/gradebook/columns.hpp"
#include "course/gradebook/names.hpp"

namespace grader::course {
namespace {

enum class Role { Other, Name, First, Last, Id };

Role role_of(std::string_view written) {
  const auto title = squashed(written);
  if (contains({"student", "students", "name", "fullname", "studentname", "lastnamefirstname",
                "firstnamelastname", "firstnamesurname", "학생", "성명", "학생명", "학생이름",
                "전체이름", "nombrecompleto", "nomcomplet", "nomecompleto", "vollständigername"},
               title)) {
    return Role::Name;
  }
  // A first name with no last name beside it is the whole name.
  if (contains({"firstname", "first", "givenname", "forename", "이름", "vorname", "prénom",
                "nombre", "nome"},
               title)) {
    return Role::First;
  }
  if (contains({"lastname", "last", "surname", "familyname", "성", "nachname", "nom",
                "nomdefamille", "apellido", "apellidos", "sobrenome", "cognome"},
               title)) {
    return Role::Last;
  }
  const bool is_id =
      contains({"id",           "studentid",      "studentnumber", "studentno",    "idnumber",
                "userid",       "username",       "login",         "loginid",      "netid",
                "sisuserid",    "sisloginid",     "integrationid", "identifier",   "email",
                "emailaddress", "학번",           "아이디",        "사용자id",     "사용자이름",
                "사용자명",     "학생id",         "id번호",        "식별자",       "이메일",
                "이메일주소",   "matrikelnummer", "benutzername",  "emailadresse", "orgdefinedid",
                "sid"},
               title);
  return is_id ? Role::Id : Role::Other;
}

// In any language, Moodle's worksheet has "Last modified (...)" soon after its grade columns.
std::size_t first_bracketed(const SheetRow& header) {
  for (std::size_t i = 4; i < header.cells.size(); ++i) {
    if (header.at(i).ends_with(')') || header.at(i).ends_with("）")) return i;
  }
  return kNoColumn;
}

// The number of "Participant 4711", in any language.
std::string participant_number(const std::string& cell) {
  const auto digits = cell.find_last_not_of("0123456789") + 1;
  return digits >= 3 ? cell.substr(digits) : "";
}

int header_likeness(const SheetRow& row) {
  // Each kind of title counts once, because a student's row may also hold "Student" or "성".
  std::set<Role> roles;
  for (const auto& cell : row.cells) roles.insert(role_of(cell.value));
  roles.erase(Role::Other);
  const bool worksheet = first_bracketed(row) != kNoColumn && participant_number(row.at(0)).empty();
  return 2 * static_cast<int>(roles.size()) + (worksheet ? 1 : 0);
}

struct Worksheet {
  std::size_t id = 0, grade = kNoColumn, maximum = kNoColumn, changeable = kNoColumn;
};

std::optional<Worksheet> worksheet_in(const SheetLayout& layout) {
  const auto& header = layout.header;
  const auto& rows = layout.sheet.rows;
  const Worksheet titled{column_titled(header, {"identifier", "식별자"}),
                         column_titled(header, {"grade", "성적"}),
                         column_titled(header, {"maximumgrade", "최대성적", "최고성적"}),
                         column_titled(header, {"gradecanbechanged"})};
  const bool by_titles = titled.id != kNoColumn && titled.grade != kNoColumn;
  const auto id = by_titles ? titled.id : 0;
  const auto numbered = std::count_if(rows.begin(), rows.end(), [&](const SheetRow& row) {
    return !participant_number(row.at(id)).empty();
  });
  if (static_cast<std::size_t>(numbered) * 2 <= rows.size()) return std::nullopt;
  if (by_titles && titled.changeable != kNoColumn) return titled;
  // Otherwise go by the order of the columns: the grade, a maximum that is the same in every row,
  // yes or no, and a time.
  const auto modified = first_bracketed(header);
  for (std::size_t back = 2; modified != kNoColumn && back <= 3 && back + 1 < modified; ++back) {
    const auto maximum = modified - back;
    const auto& first = rows.front();
    const auto alike = [&](const SheetRow& row) { return row.at(maximum) == first.at(maximum); };
    const auto& answer = first.at(modified - 1);
    if (number_in(first.at(maximum)) && !answer.empty() && !takes_a_mark(answer) &&
        std::all_of(rows.begin(), rows.end(), alike)) {
      return Worksheet{id, maximum - 1, maximum, modified - 1};
    }
  }
  return by_titles ? std::optional(titled) : std::nullopt;
}

class LayoutReader {
 public:
  explicit LayoutReader(SheetLayout& layout)
      : layout_(layout), header_(layout.header), worksheet_(worksheet_in(layout)) {
    roles_.reserve(header_.cells.size());
    for (const auto& cell : header_.cells) roles_.push_back(role_of(cell.value));
    const auto has = [&](std::initializer_list<std::string_view> titles) {
      return column_titled(header_, titles) != kNoColumn;
    };
    const auto titles_hold = [&](std::string_view text) {
      return std::ranges::any_of(header_.cells, [&](const Cell& cell) {
        return contains(replace_all(cell.value, " ", ""), text);
      });
    };
    const auto& rows = layout.sheet.rows;
    const bool possible = std::any_of(rows.begin(), rows.end(), [](const SheetRow& row) {
      return squashed(row.at(0)) == "pointspossible";
    });
    if (worksheet_) {
      layout.system = CourseSystem::Moodle;
      own_id_ = worksheet_->id;
      roles_[own_id_] = Role::Id;
      find_name_and_team();
      find_time_and_comment();
    } else if (has({"endoflineindicator"}) || titles_hold("MaxPoints:")) {
      layout.system = CourseSystem::Brightspace;
    } else if (has({"id"}) && has({"section"}) && has({"student", "lastname"}) &&
               (possible || has({"sisloginid"}))) {
      layout.system = CourseSystem::Canvas;
      own_id_ = column_titled(header_, {"id"});
    } else if (titles_hold("]|") || (has({"username"}) && has({"lastaccess", "availability"}))) {
      layout.system = CourseSystem::Blackboard;
      own_id_ = column_titled(header_, {"username", "사용자이름", "사용자명", "benutzername"});
    }
  }

  void read() {
    const auto& sheet = layout_.sheet;
    if (std::all_of(roles_.begin(), roles_.end(), [](Role role) { return role == Role::Other; })) {
      return;
    }
    for (std::size_t i = 0; i < sheet.rows.size(); ++i) read_row(i);
    if (worksheet_) {
      const auto& title = header_.at(worksheet_->grade);
      const auto stating = std::find_if(sheet.rows.begin(), sheet.rows.end(), [&](const auto& row) {
        return points_in(row.at(worksheet_->maximum)).has_value();
      });
      const auto maximum = stating != sheet.rows.end() ? stating->at(worksheet_->maximum) : "";
      if (column_titled(header_, {"scale", "척도"}) != kNoColumn) {
        throw InputError(sheet.name + ": the assignment is graded on a scale; set its grade type " +
                         "to Point in Moodle, and download the worksheet again");
      }
      layout_.columns.push_back({worksheet_->grade, title, title, points_in(maximum), maximum});
      return;
    }
    for (std::size_t i = 0; i < header_.width(); ++i) {
      if (roles_[i] != Role::Other || header_.at(i).empty()) continue;
      layout_.columns.push_back(describe_column(layout_, i, points_row_));
    }
  }

 private:
  // The comments come after "Last modified (grade)", if the assignment has them switched on.
  void find_time_and_comment() {
    layout_.time_column = first_bracketed(header_);
    layout_.comment_column = column_titled(header_, {"feedbackcomments"});
    const auto last = header_.width() - 1;
    if (layout_.comment_column == kNoColumn && last > layout_.time_column &&
        last - 1 > layout_.time_column && header_.at(last - 1).ends_with(')'))
      layout_.comment_column = last;
  }

  void find_name_and_team() {
    const auto team =
        column_titled(header_, {"group", "모둠", "그룹", "gruppe", "groupe", "grupo", "gruppo"});
    // The second column is the name. With anonymous marking it is the status, which rows share.
    std::set<std::string> values;
    for (const auto& row : layout_.sheet.rows) values.insert(row.at(1));
    const bool is_status =
        column_titled(header_, {"status", "상태"}) == 1 ||
        (roles_[1] == Role::Other && values.size() * 2 <= layout_.sheet.rows.size());
    if (own_id_ == 0 && worksheet_->grade > 2 && roles_[1] != Role::Id && team != 1 && !is_status) {
      roles_[1] = Role::Name;
    }
    for (std::size_t i = 0; i < roles_.size(); ++i) {
      if (team == kNoColumn ? i < worksheet_->grade && roles_[i] == Role::Other : i == team) {
        layout_.team_columns.push_back(i);
      }
    }
  }

  void read_row(std::size_t index) {
    const auto& row = layout_.sheet.rows[index];
    if (row.width() > header_.cells.size()) {
      throw InputError(fmt::format(
          "{}: the row has {} cells and the header {}; put text that holds a {} in quotes",
          layout_.sheet.place(row), row.width(), header_.cells.size(),
          quote(std::string(1, layout_.sheet.separator))));
    }
    ListedStudent student{.row = index, .own_id = row.at(own_id_)};
    std::string whole, first, last;
    Strings said;
    for (std::size_t i = 0; i < std::min(roles_.size(), row.cells.size()); ++i) {
      if (roles_[i] == Role::Other || row.at(i).empty()) continue;
      said.push_back(row.at(i));
      if (roles_[i] == Role::Id) student.ids.push_back(row.at(i));
      if (roles_[i] == Role::Name && whole.empty()) whole = row.at(i);
      if (roles_[i] == Role::First) first = row.at(i);
      if (roles_[i] == Role::Last) last = row.at(i);
    }
    const auto label = said.size() > 1 ? "" : squashed(said.empty() ? row.at(0) : said[0]);
    if (contains({"pointspossible", "points", "maxpoints", "maximumpoints", "maximum", "outof",
                  "배점", "만점", "점수"},
                 label) &&
        points_row_ == nullptr) {
      points_row_ = &row;
    } else if (!said.empty() && said[0] != header_.at(0) &&
               !contains({"date", "duedate", "classaverage", "average", "overallaverage", "total",
                          "날짜", "평균", "합계"},
                         label)) {
      // Beside "Vorname" or "First name", "Name" is the last name.
      const bool is_whole = !whole.empty() && (first.empty() || contains(whole, first));
      student.name =
          is_whole ? whole : std::string(trim(first + " " + (last.empty() ? whole : last)));
      if (worksheet_) {
        student.own_id = participant_number(student.own_id);
        student.is_locked =
            contains({"no", "아니오", "아니요", "nein", "non", "não", "nee", "いいえ"},
                     squashed(row.at(worksheet_->changeable)));
      }
      layout_.students.push_back(std::move(student));
    }
  }

  SheetLayout& layout_;
  const SheetRow& header_;
  std::optional<Worksheet> worksheet_;
  std::vector<Role> roles_;
  std::size_t own_id_ = kNoColumn;
  const SheetRow* points_row_ = nullptr;
};

}  // namespace

std::size_t column_titled(const SheetRow& header, std::initializer_list<std::string_view> titles) {
  for (std::size_t i = 0; i < header.cells.size(); ++i) {
    if (contains(titles, squashed(header.at(i)))) return i;
  }
  return kNoColumn;
}

SheetLayout read_layout(const fs::path& file, const std::string& encoding) {
  SheetLayout layout{read_sheet(file, "gradebook", encoding, header_likeness)};
  if (layout.sheet.header) {
    layout.header = *layout.sheet.header;
    LayoutReader(layout).read();
  }
  if (layout.students.empty()) {
    throw InputError(layout.sheet.name + " lists no students; it needs a header with a column " +
                     "such as Name, Student, ID, Username or Email, and a row for each student");
  }
  return layout;
}

}  // namespace grader::course
