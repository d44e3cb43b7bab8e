// Loads a problem of the Library Checker repository.
#pragma once

#include "problem/formats/package_files.hpp"
#include "problem/formats/test_folder.hpp"

namespace grader::problem::library_checker {

// Whether it has an info.toml that lists tests.
bool is_package(const fs::path& folder);

void load(PackageFiles& files, const FolderOptions& options, ProblemSpec& problem);

}  // namespace grader::problem::library_checker
