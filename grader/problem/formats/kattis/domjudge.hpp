// Reads the files that DOMjudge adds to a package: domjudge-problem.ini and .timelimit.
#pragma once

#include "problem/formats/kattis/package_files.hpp"
#include "problem/spec.hpp"

namespace grader::problem::kattis {

// Gives the problem aliases, and the time limit and the title if it still lacks them.
void read_domjudge_files(const PackageFiles& files, ProblemSpec& problem);

}  // namespace grader::problem::kattis
