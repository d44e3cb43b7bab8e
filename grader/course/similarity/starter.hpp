// Reads the code that students were given to begin with.
#pragma once

#include "base/files.hpp"
#include "course/class_results.hpp"

namespace grader::course {

// The text files of a folder, or the one file. None for an empty path. Throws InputError.
std::vector<ShownFile> read_starter(const fs::path& path);

}  // namespace grader::course
