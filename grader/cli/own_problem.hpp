// Finds the problem of a source that is given without one.
#pragma once

#include "cli/session.hpp"
#include "problem/formats/practice.hpp"

namespace grader::cli {

// Whether a word in PROBLEM's place is a source instead.
bool is_source_file(Session& session, const std::string& word);

problem::Practice practice_of(Session& session, const std::string& source);
// The one that its path or a comment at its top names, in the workspace or in a collection.
std::optional<problem::ProblemSpec> problem_named_by(Session& session, const std::string& source);

// The tests beside it, or else the problem that it names. If there is neither, that is an
// InputError, unless `may_lack_tests`.
problem::ProblemSpec own_problem(Session& session, const std::string& source,
                                 bool may_lack_tests = false);

}  // namespace grader::cli
