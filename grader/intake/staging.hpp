// Copies a program to a folder of its own, where it can see no other file.
#pragma once

#include "intake/programs.hpp"

namespace grader {

// The path for load_source, which has accepted it. Throws InputError with the reason if it will
// not.
fs::path stage(const Assembly& program, const fs::path& folder, const Languages& languages);

}  // namespace grader
