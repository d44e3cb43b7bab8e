// A package's own program that is built by a script `build`, or started by a file `run`. Both run
// in the sandbox, like any compiler and program.
#pragma once

#include "base/files.hpp"
#include "engine/language/source.hpp"

namespace grader::problem {

bool has_scripts(const fs::path& program);

// Of such a folder, or of one file that stands for `run`. Throws InputError.
engine::Source load_scripts(const fs::path& program, const engine::Languages& languages);

}  // namespace grader::problem
