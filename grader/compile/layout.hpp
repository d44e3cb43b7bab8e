// Gives a program's files the names that its compiler needs, and finds where it starts.
#pragma once

#include "compile/source.hpp"

namespace grader {

// Puts the main file first. A lone file gets a fixed name, so that equal sources share a cache
// entry and `random.py` shadows no module. Throws InputError when the main file is ambiguous.
void arrange(Source& source, bool from_folder);

// Lays `added` over an arranged source; one of them that can start the program does. A lone source
// gets the name `stem`, or else its author's back, by which they may refer to it.
void overlay(Source& source, std::vector<SourceFile> added, const std::string& stem);

}  // namespace grader
