// Reads the files that DOMjudge adds to a package: domjudge-problem.ini and .timelimit.
#pragma once

#include "problem/package/package_files.hpp"
#include "problem/problem.hpp"

namespace grader::packaging {

// Gives the problem aliases, and the time limit and the title if it still lacks them.
void read_domjudge_files(const PackageFiles& files, Problem& problem);

}  // namespace grader::packaging
