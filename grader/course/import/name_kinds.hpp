// Names of files and folders that tell nothing about whose work they hold.
#pragma once

#include <string_view>

namespace grader::course {

// What anyone might call a solution to any problem: "main", "src/solution_v2".
bool is_neutral_name(std::string_view name);

// A part of a class: "Section B", "Monday", "A반", "02분반". Not "Group 1", which may be a team.
bool is_section_name(std::string_view name);

// Names no person: a neutral name, "README", "hw3", "submissions".
bool is_impersonal_name(std::string_view name);

}  // namespace grader::course
