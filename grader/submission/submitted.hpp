// Picks the files that a problem names under `submit`.
#pragma once

#include "submission/assembly.hpp"

namespace grader::submission {

// Takes the person's other sources out of `pool`. Empty if none of the files is there. Throws
// InputError if two different files have one of the names.
std::optional<Assembly> assemble_submitted(const Strings& names, Pieces& pool);

}  // namespace grader::submission
