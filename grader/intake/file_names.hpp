// What the name of a file or a folder says about it.
#pragma once

#include <string>
#include <string_view>

#include "base/junk.hpp"
#include "compile/assembly.hpp"

namespace grader {

struct NameParts {
  std::string stem, extension;  // ".tar.gz" is one extension
};
NameParts split_extension(const std::string& name);
// "a" for "a(1)" and "a (1)".
std::string without_clash_number(const std::string& stem);
Strings split_at(std::string_view text, char separator);

bool is_header_name(const std::string& name, const Languages& languages);
// What anyone might call a solution to any problem: "main", "src/solution_v2".
bool is_neutral_name(std::string_view name);
// A part of a class: "Section B", "Monday", "A반", "02분반". Not "Group 1", which may be a team.
bool is_section_name(std::string_view name);
// Names no person: a neutral name, "README", "hw3", "submissions".
bool is_impersonal_name(std::string_view name);

}  // namespace grader
