// Fills in the gradebook that a course system exported, ready to upload.
#pragma once

#include <map>
#include <memory>

#include "base/files.hpp"
#include "course/class_results.hpp"

namespace grader::course {

struct GradebookOptions {
  // One column for the total, one for each problem in their order, or each as PROBLEM=COLUMN.
  Strings columns{};
  std::optional<double> points{};  // what a column is worth, where the file does not say
  std::string encoding{};          // of a file that is not Unicode, if the user named one
};

struct FilledGradebook {
  std::string bytes{};
  Strings columns{};       // printable titles
  std::size_t filled = 0;  // rows that got a mark
  // Printable, one line each: who did not match, who was left untouched and why, what was replaced.
  Strings notes{};
};

class CourseGradebook {
 public:
  // Throws InputError if the file cannot be read, or a column or its points would be a guess.
  CourseGradebook(const fs::path& file, const GradebookOptions& options,
                  const std::vector<problem::ProblemSummary>& problems);

  // For the same problems in the same order. Cells that get no mark stay byte for byte, unless the
  // course system would refuse the file as it was saved; a note then says what changed.
  FilledGradebook fill(const ClassResults& results) const;

  // When each participant of a Moodle worksheet last changed their submission, as it is written.
  std::map<std::string, std::string> submission_times() const;

 private:
  struct Plan;
  std::shared_ptr<const Plan> plan_;
};

}  // namespace grader::course
