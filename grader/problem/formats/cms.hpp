// Loads a batch task in CMS's Italian format.
#pragma once

#include "problem/formats/package_files.hpp"
#include "problem/formats/test_folder.hpp"

namespace grader::problem::cms {

// Whether it has a task.yaml, and tests in input/.
bool is_package(const fs::path& folder);

void load(PackageFiles& files, const FolderOptions& options, ProblemSpec& problem);

}  // namespace grader::problem::cms
