// Finds a package's validators, included files and example submissions.
#pragma once

#include "problem/package/metadata.hpp"

namespace grader::packaging {

void read_programs(PackageFiles& files, const Metadata& metadata, Problem& problem);

}  // namespace grader::packaging
