// Reads the files that DOMjudge adds to a package: domjudge-problem.ini and .timelimit.
#pragma once

#include "problem/formats/kattis/metadata.hpp"
#include "problem/formats/package_files.hpp"
#include "problem/spec.hpp"

namespace grader::problem::kattis {

// Gives the problem aliases, and the time limit and the title if it still lacks them.
void read_domjudge_files(const PackageFiles& files, Metadata& metadata, ProblemSpec& problem);

}  // namespace grader::problem::kattis
