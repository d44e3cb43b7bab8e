// Decides whether two names that came with the same id belong to one person.
#pragma once

#include <string_view>

namespace grader::course {

enum class NameMatch {
  Same,       // apart from order, accents, middle names or shortening: "Ben Cho", "chobenjaminlee"
  Partly,     // a nickname or a relative: "Bob Cho", "Robert Cho"
  Unknown,    // one is empty, or they are in different scripts
  Different,  // no word in common
};

NameMatch compare_names(std::string_view a, std::string_view b);
// "Team Red", "group3", "2조".
bool is_team_name(std::string_view name);

}  // namespace grader::course
