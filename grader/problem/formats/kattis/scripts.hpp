// Reads a validator's `build` and `run` scripts. We never run them.
#pragma once

#include "problem/formats/kattis/package_files.hpp"

namespace grader::problem::kattis {

bool has_scripts(const fs::path& program);

// Returns sources that do what the program does. That is the program itself if it has no scripts,
// and otherwise a copy under `role` in the package's storage. Empty unless `build` is one plain
// call of a C or C++ compiler, or `run` is a Python 3 program or one plain call of it.
std::optional<fs::path> without_scripts(PackageFiles& files, const fs::path& program,
                                        const fs::path& role);

}  // namespace grader::problem::kattis
