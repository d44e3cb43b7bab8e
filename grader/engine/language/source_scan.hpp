// What a source says about its own files, found without compiling it. Linear in the text.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "engine/language/language.hpp"

namespace grader::engine {

struct Include {
  std::string name;
  bool quoted = false;
};

// Of C and C++, including those that a condition would skip.
std::vector<Include> includes_in(std::string_view source);

// The lines that the compiler surely sees, without comments and with single spaces between tokens.
// Long lines are cut, which bounds the time that a pattern takes on them.
std::string active_code(std::string_view source, Layout layout = Layout::C);

// The top-level modules that its import statements name.
std::set<std::string> python_imports(std::string_view source);

struct JavaOutline {
  std::string package;
  std::string public_type;  // which the file must be named after
  // Those with a static main(String[]), by binary name without the package: "Outer$Inner".
  Strings main_classes;
};

JavaOutline outline_java(std::string_view source);

}  // namespace grader::engine
