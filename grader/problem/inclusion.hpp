// What a problem does to each solution before it is compiled: it may limit its size, and adds the
// setter's files and constants.
#pragma once

#include "compile/source.hpp"
#include "problem/problem.hpp"

namespace grader {

// Why a package refuses the submission unseen, as a CE; empty if it does not. Ask before
// with_included_files, since the setter's files do not count.
std::string size_complaint(const Problem& problem, const Source& source);

// For SourceOptions::hidden: what a submission must not get, even if it lies in the same folder.
std::vector<fs::path> hidden_files(const Problem& problem);

// The source as it is compiled. Whatever runs a solution calls this; a second call changes nothing.
Source with_included_files(const Problem& problem, Source source);

// Replaces each {{name}} that is among the constants.
std::string with_constants(std::string_view text,
                           const std::map<std::string, std::string>& constants);

}  // namespace grader
