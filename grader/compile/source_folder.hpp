// Which files of a folder make up the program in it.
#pragma once

#include <vector>

#include "compile/language.hpp"

namespace grader {

// Relative to the folder, in natural order. Enters no link, and no folder that a build tool made.
// Throws InputError for a folder far too large to be one program.
std::vector<fs::path> files_below(const fs::path& folder);

// The one language that the files are in. Throws InputError.
const Language& language_of(const fs::path& folder, const std::vector<fs::path>& files,
                            const Languages& languages);

bool is_part_of_program(const fs::path& file, const Language& language, const Languages& languages);

}  // namespace grader
