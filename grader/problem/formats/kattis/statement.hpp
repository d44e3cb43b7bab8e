// Finds a package's problem statement.
#pragma once

#include "base/files.hpp"

namespace grader::problem::kattis {

// In English if there is a choice. Empty if there is none.
fs::path statement_in(const fs::path& root);
// A legacy package may give its title only in the statement. Empty if there is none.
std::string title_in_statement(const fs::path& statement);

}  // namespace grader::problem::kattis
