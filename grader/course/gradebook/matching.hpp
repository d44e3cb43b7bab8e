// Pairs the students of an archive with the rows of a gradebook.
#pragma once

#include "course/class_results.hpp"
#include "course/gradebook/layout.hpp"

namespace grader::course {

struct Matches {
  struct Row {
    std::optional<std::size_t> student{};
    bool is_doubtful = false;  // it may be a student's row, but we are not sure
  };
  std::vector<Row> rows{};  // one for each of the layout's students
  Strings unmatched{};      // printable: each student without a row, and why
  Strings to_check{};       // printable: each row that was matched by id under another name
};

// Matches by id, unless the two names belong to different people. Otherwise matches by a name that
// only one student and one row have.
Matches match_students(const SheetLayout& layout, const ClassResults& results);

}  // namespace grader::course
