// Reads and applies adjustments.csv, which holds a teacher's own corrections.
#pragma once

#include "base/files.hpp"
#include "course/class_results.hpp"

namespace grader::course {

struct AdjustmentRow {
  std::string place{};  // "marks/adjustments.csv:3", printable
  std::string student{};
  std::string student_id{};  // from an optional column of that name
  std::string problem{};     // may be empty when one problem is graded
  Adjustment adjustment{};
};

// The file with no corrections yet.
std::string adjustments_template();

// None if the file does not exist. Throws InputError.
std::vector<AdjustmentRow> read_adjustments(const fs::path& file, const std::string& encoding = {});

// Sets the `adjustment` of each mark named. Throws InputError and changes nothing if a name fits
// two students, a student or problem is unknown, or two rows give one mark different scores.
void apply_adjustments(const std::vector<AdjustmentRow>& rows, ClassResults& results);

}  // namespace grader::course
