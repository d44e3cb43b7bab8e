// Loads a repository's problems from its private copy, and compares their tests.
#pragma once

#include "ci/rules.hpp"

namespace grader::ci {

// Tests under tests/ID come after those of a problem that is known by that name already, and those
// beside the solution come last.
// Throws InputError, also where a path or an #include leads out of the repository.
// `flags` are not applied, but decide what a folder may lack or leave unread.
problem::ProblemSpec load_repo_problem(const Target& target, const problem::Overrides& flags);

// The tests of `changed` whose inputs `problem` lacks.
std::vector<problem::Test> tests_added(const problem::ProblemSpec& problem,
                                       const problem::ProblemSpec& changed);

// Pairs of tests with one input and different answers, which no program can pass both of.
std::vector<std::pair<const problem::Test*, const problem::Test*>> contradictions_in(
    const problem::ProblemSpec& problem);

// Where the programs of these rules find shared headers.
std::vector<fs::path> include_path_of(const Rules& rules);

}  // namespace grader::ci
