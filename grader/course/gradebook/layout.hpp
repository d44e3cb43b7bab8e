// Works out what the rows and columns of an exported gradebook mean.
#pragma once

#include "course/gradebook/sheet.hpp"
#include "course/roster.hpp"

namespace grader::course {

struct ListedStudent {
  std::size_t row = 0;  // among the sheet's rows
  std::string name{};
  std::string own_id{};  // the one that the layout's system also puts in its archives
  Strings ids{};         // every id and address, as written
  bool is_locked = false;
};

struct MarkColumn {
  enum class Fit {
    Fits,
    NotInPoints,  // may be the right assignment, but is filled only if the user names it
    OnlyIfNamed,
    Never
  };

  std::size_t index = 0;
  std::string title{};
  std::string name{};  // the title without an id, points or kind
  std::optional<double> points{};
  std::string points_text{};  // as the file writes them
  Fit fit = Fit::Fits;
};

struct SheetLayout {
  Sheet sheet{};
  SheetRow header{};
  // None for a plain sheet, and for the exports that share no id with an archive: those of Google
  // Classroom and of Moodle's course gradebook.
  CourseSystem system = CourseSystem::None;
  std::vector<ListedStudent> students{};
  std::vector<MarkColumn> columns{};  // all but those that say who the student is
  // In a Moodle worksheet, the columns that may name a student's team. Their titles are translated.
  std::vector<std::size_t> team_columns{};
  std::size_t time_column = kNoColumn, comment_column = kNoColumn;  // also only in a worksheet
};

// The first whose squashed title is among them, or kNoColumn.
std::size_t column_titled(const SheetRow& header, std::initializer_list<std::string_view> titles);

// Throws InputError if the file lists no students, or a row does not line up with the header.
SheetLayout read_layout(const fs::path& file, const std::string& encoding);

}  // namespace grader::course
