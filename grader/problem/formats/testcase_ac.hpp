// Loads a folder of the testcase.ac repository: references, generators and a few inputs.
#pragma once

#include "problem/formats/package_files.hpp"
#include "problem/formats/test_folder.hpp"

namespace grader::problem::testcase_ac {

// Whether it has that repository's metadata.yaml, or its names for programs.
bool is_package(const fs::path& folder);

void load(PackageFiles& files, const FolderOptions& options, ProblemSpec& problem);

}  // namespace grader::problem::testcase_ac
