// A class's sources as plagiarism checkers such as JPlag and Dolos want them.
#pragma once

#include "base/written_files.hpp"
#include "course/import/intake.hpp"

namespace grader::course {

// Replaces an earlier export with sources/PROBLEM/STUDENT/FILE, in UTF-8, for each program that
// could be judged.
void export_sources(const Intake& intake, const std::vector<problem::ProblemSummary>& problems,
                    WrittenFiles& files);

}  // namespace grader::course
