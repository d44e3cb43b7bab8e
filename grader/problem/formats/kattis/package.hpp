// Loads Kattis/ICPC problem packages, legacy and 2025-09, with DOMjudge's additions.
#pragma once

#include "problem/formats/package_files.hpp"
#include "problem/formats/test_folder.hpp"

namespace grader::problem::kattis {

// Whether it has data/sample or data/secret, and something else that only a package has.
bool is_package(const fs::path& folder);

void load(PackageFiles& files, const FolderOptions& options, ProblemSpec& problem);

}  // namespace grader::problem::kattis
