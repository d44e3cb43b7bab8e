// A package's problem statement.
#pragma once

#include "base/files.hpp"

namespace grader::packaging {

// In English if there is a choice. Empty if there is none.
fs::path statement_in(const fs::path& root);
// A legacy package may name itself only there. Empty if it does not.
std::string title_in_statement(const fs::path& statement);

}  // namespace grader::packaging
