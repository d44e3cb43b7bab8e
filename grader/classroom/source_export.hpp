// A class's sources as plagiarism checkers such as JPlag and Dolos want them.
#pragma once

#include "intake/intake.hpp"

namespace grader {

// Replaces `folder` with PROBLEM/STUDENT/FILE, in UTF-8, for each program that could be judged.
void export_sources(const Intake& intake, const std::vector<ProblemSummary>& problems,
                    const Languages& languages, const fs::path& folder);

}  // namespace grader
