#include "submission/file_names.hpp"

#include <algorithm>
#include <set>

namespace grader::submission {

NameParts split_extension(const std::string& name) {
  auto dot = name.rfind('.');
  if (dot == std::string::npos || dot == 0 || name.find_first_of("/ ", dot) != std::string::npos) {
    return {name, ""};
  }
  if (dot > 4 && lower(name.substr(dot - 4, 4)) == ".tar") dot -= 4;
  return {name.substr(0, dot), name.substr(dot)};
}

std::string without_clash_number(const std::string& stem) {
  const auto open = stem.rfind('(');
  if (open == std::string::npos || open == 0 || !stem.ends_with(')')) return stem;
  const auto number = stem.substr(open + 1, stem.size() - open - 2);
  return is_number(number) && number.size() <= 4 ? std::string(trim(stem.substr(0, open))) : stem;
}

bool is_header_name(const std::string& name, const engine::Languages& languages) {
  const fs::path path(name);
  return std::any_of(languages.all().begin(), languages.all().end(),
                     [&](const engine::Language& language) { return language.is_header(path); });
}

}  // namespace grader::submission
