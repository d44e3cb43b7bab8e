// Decides which columns of a gradebook get which marks.
#pragma once

#include "course/gradebook/course_gradebook.hpp"
#include "course/gradebook/layout.hpp"

namespace grader::course {

struct ChosenColumn {
  MarkColumn column{};
  std::optional<std::size_t> problem{};  // empty for the total
  double points = 0;
  bool is_new = false;    // added to a sheet that has no column for marks
  bool is_guess = false;  // taken because the sheet has no other assignment
};

// Throws InputError, listing the candidates, if the choice would be a guess.
std::vector<ChosenColumn> choose_columns(const SheetLayout& layout, const GradebookOptions& options,
                                         const std::vector<problem::ProblemSummary>& problems);

}  // namespace grader::course
