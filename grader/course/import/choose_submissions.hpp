// Decides what one student handed in for each problem.
#pragma once

#include "course/import/candidates.hpp"
#include "course/import/claim.hpp"
#include "problem/naming.hpp"

namespace grader::course {

struct Choosing {
  const engine::Languages& languages;
  const IntakeOptions& options;
  const problem::ProblemNames& names;
  fs::path staging;
  std::vector<Driver> drivers{};  // one for each problem
  Strings
      chosen{};  // the files that the teacher chose among a student's, as the archive names them
};

// Adds the submissions of `intake.students[student]`, and skips the rest of their files.
void choose_submissions(std::size_t student, const std::vector<const Claim*>& claims,
                        const Choosing& setting, Intake& intake);

}  // namespace grader::course
