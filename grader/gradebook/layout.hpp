// What the rows and columns of an exported gradebook mean.
#pragma once

#include "gradebook/sheet.hpp"
#include "model/roster.hpp"

namespace grader {

struct ListedStudent {
  std::size_t row = 0;  // among the sheet's rows
  std::string name{}, group{};
  std::string own_id{};  // the one that the layout's system also puts in its archives
  Strings ids{};         // every id and address, as written
  bool is_locked = false;
};

struct MarkColumn {
  enum class Fit { Fits, OnlyIfNamed, Never };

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
};

// Throws InputError if the file lists no students, or a row does not line up with the header.
SheetLayout read_layout(const fs::path& file);

// For the parts of `read_layout`.
MarkColumn describe_column(const SheetLayout& layout, std::size_t index,
                           const SheetRow* points_row);
// "1,000.00" and "1.000,00" are a thousand. "1,000" could be one, so the teacher is asked.
std::optional<double> points_in(std::string text);
// Whether a cell awaits a mark or holds a number. Any other text is the teacher's: "EX", a formula.
bool takes_a_mark(std::string_view cell);
bool is_excused(std::string_view cell);

}  // namespace grader
