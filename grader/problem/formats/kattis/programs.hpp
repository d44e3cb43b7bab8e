// Finds a package's validators, included files and example submissions.
#pragma once

#include "problem/formats/kattis/metadata.hpp"

namespace grader::problem::kattis {

// Throws InputError unless graders/ holds one program.
fs::path custom_grader(const PackageFiles& files);

void read_programs(PackageFiles& files, const Metadata& metadata, ProblemSpec& problem);

}  // namespace grader::problem::kattis
