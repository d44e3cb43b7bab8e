// What the name of a file or a folder says about it.
#pragma once

#include <set>

#include <string>
#include <string_view>

#include "compile/language.hpp"

namespace grader {

struct NameParts {
  std::string stem, extension;  // ".tar.gz" is one extension
};
NameParts split_extension(const std::string& name);
// "a" for "a(1)" and "a (1)".
std::string without_clash_number(const std::string& stem);
Strings split_at(std::string_view text, char separator);
// Whether they have a name in common.
bool overlap(const std::set<std::string>& some, const std::set<std::string>& others);
// With its final slash; empty at the top.
std::string folder_part(const std::string& path);
// The length of the folders that both paths start with.
std::size_t shared_folders(std::string_view a, std::string_view b);

bool is_header_name(const std::string& name, const Languages& languages);
// Made by an editor, a build tool or an operating system.
bool is_litter(const std::string& name, bool is_folder);
// What anyone might call a solution to any problem: "main", "src/solution_v2".
bool is_neutral_name(std::string_view name);
// What a student calls code that tries out their program: "test_sol", "MainTest", "bench".
bool is_test_name(std::string_view name);
// A part of a class: "Section B", "Monday", "A반", "02분반". Not "Group 1", which may be a team.
bool is_section_name(std::string_view name);
// Names no person: a neutral name, "README", "hw3", "submissions".
bool is_impersonal_name(std::string_view name);

}  // namespace grader
