// Takes the name of a file apart.
#pragma once

#include <string>
#include <string_view>

#include "base/junk.hpp"
#include "submission/assembly.hpp"

namespace grader::submission {

struct NameParts {
  std::string stem, extension;  // ".tar.gz" is one extension
};
NameParts split_extension(const std::string& name);
// "a" for "a(1)" and "a (1)".
std::string without_clash_number(const std::string& stem);

bool is_header_name(const std::string& name, const engine::Languages& languages);

}  // namespace grader::submission
