// Reads a package's data/ folder: its tests, its groups and how they score.
#pragma once

#include "problem/formats/kattis/metadata.hpp"

namespace grader::problem::kattis {

// The problem must have its validators already.
void read_test_data(PackageFiles& files, const Metadata& metadata, ProblemSpec& problem);

}  // namespace grader::problem::kattis
