// The files outside a program that its build depends on, and whether they have changed.
#pragma once

#include <set>

#include "engine/language/language.hpp"

namespace grader::engine {

// The absolute paths in what a compiler's -MD wrote.
std::set<std::string> outside_files_in(std::string_view make_rules);
// The paths and their present state, to be stored with what was built from them.
std::string record_of(const std::set<std::string>& paths);
std::string make_rule_of(std::string_view record);  // from which outside_files_in gets its paths
bool is_current(std::string_view record);

// The state of the headers and libraries that the user gave a language, as by -I or `read`, or put
// in /usr/local/include. Empty if there are none. It is known before compiling, so it can be a part
// of the key under which marks are stored.
std::string state_of_libraries(const Language& language, const std::vector<fs::path>& secrets);

}  // namespace grader::engine
