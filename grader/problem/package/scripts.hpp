// A validator's `build` and `run` scripts. They are read, never run.
#pragma once

#include "problem/package/package_files.hpp"

namespace grader::packaging {

bool has_scripts(const fs::path& program);

// Sources that do what the program does: itself if it has no scripts, or else a copy under `role`
// in the package's storage. Empty unless `build` is one plain call of a C or C++ compiler, or `run`
// is a Python 3 program or one plain call of it.
std::optional<fs::path> without_scripts(PackageFiles& files, const fs::path& program,
                                        const fs::path& role);

}  // namespace grader::packaging
