// Gives a program's files the names that its compiler needs, and finds where it starts.
#pragma once

#include "engine/language/source.hpp"

namespace grader::submission {

// Takes the files that are marked as compiled, the main one first, for the program's starts.
// Decides which others are compiled, and which are extras. A lone source gets a fixed name, so that
// equal sources share a cache entry and `random.py` shadows no module. Throws InputError.
void arrange(engine::Source& source, bool keeps_name = false);

// Which of a problem's files for this language starts the program and calls the student's code.
// Null if they are only a library. `stem` is the name by which they know the student's source.
const engine::SourceFile* driver_among(const std::vector<engine::SourceFile>& added,
                                       const engine::Language& language, const std::string& stem);

// Lays `added` over an arranged source; one of them that can start the program does. A lone source
// gets the name `stem`, or else its author's back, by which they may refer to it.
void overlay(engine::Source& source, std::vector<engine::SourceFile> added,
             const std::string& stem);

}  // namespace grader::submission
