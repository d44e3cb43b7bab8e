// Finds a package's validators, included files and example submissions.
#pragma once

#include "problem/formats/kattis/metadata.hpp"

namespace grader::problem::kattis {

void read_programs(PackageFiles& files, const Metadata& metadata, ProblemSpec& problem);

}  // namespace grader::problem::kattis
