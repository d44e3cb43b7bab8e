// What a problem does to each solution before it is compiled: it may limit its size, and adds the
// setter's files and constants.
#pragma once

#include "engine/job.hpp"
#include "engine/language/source.hpp"
#include "problem/spec.hpp"
#include "submission/load.hpp"

namespace grader::problem {

// Empty unless the problem lists other `languages`, or has a driver, a file that starts the program
// and calls the student's code, and none for this language. Such a program would run by itself, and
// could print anything.
std::string refusal_of_language(const ProblemSpec& problem, const engine::Language& language,
                                const engine::Languages& languages);

// Why the problem refuses the submission without compiling it: it is too large, or has no driver.
// Empty if it does not. Ask before with_included_files, since the setter's files do not count.
std::string refusal_of_source(const ProblemSpec& problem, const engine::Source& source,
                              const engine::Languages& languages);

// For SourceOptions::hidden: what a submission must not get, even if it lies in the same folder.
std::vector<fs::path> hidden_files(const ProblemSpec& problem);

// Gives it the standard or the interpreter that the problem's format uses, unless its language was
// chosen by name. Warns if that is PyPy, and PyPy is missing.
engine::Source with_format_language(const engine::Job& job, const ProblemSpec& problem,
                                    engine::Source source);

// The source as it is compiled. Whatever runs a solution calls this; a second call changes nothing.
engine::Source with_included_files(const engine::Job& job, const ProblemSpec& problem,
                                   engine::Source source);

// The problem's reference, with its included files.
engine::Source load_reference(const engine::Job& job, const ProblemSpec& problem);

// Replaces each {{name}} that is among the constants.
std::string with_constants(std::string_view text,
                           const std::map<std::string, std::string>& constants);

}  // namespace grader::problem
