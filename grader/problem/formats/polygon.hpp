// Loads a Polygon package, full or standard.
#pragma once

#include "problem/formats/package_files.hpp"
#include "problem/formats/test_folder.hpp"

namespace grader::problem::polygon {

// Whether it has a problem.xml.
bool is_package(const fs::path& folder);

void load(PackageFiles& files, const FolderOptions& options, ProblemSpec& problem);

}  // namespace grader::problem::polygon
