// Starts a problem from the template in config/template.
#pragma once

#include "problem/workspace.hpp"

namespace grader::problem {

// Into the user's workspace, or else the working folder, which becomes one. Returns the files, the
// configuration first. Throws InputError, and writes nothing, if the name or any of them is taken.
std::vector<fs::path> write_new_problem(const Workspace& workspace, const std::string& name,
                                        bool has_unit_tests = false);

}  // namespace grader::problem
