// Compiles a program's files one by one, so that the cache can share them between programs. A class
// that was given its header then has the file of unit tests compiled only once.
#pragma once

#include "engine/language/compilation.hpp"

namespace grader::engine {

// For each file that is compiled, in their order: a source of it and of what it includes, whose
// "program" is the object file. Empty unless the source asks for this.
std::vector<Source> object_sources(const Source& source);

// Puts those files in the place of their sources, in the same order. Each object's own
// compilation must be one that as_known_command knows.
void link_instead(const std::vector<fs::path>& objects, Compilation& compilation);

}  // namespace grader::engine
