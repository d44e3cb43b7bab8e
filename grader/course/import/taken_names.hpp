// Hands out names, with " (2)" and up for those that are taken.
#pragma once

#include <fmt/format.h>

#include <map>

#include "submission/file_names.hpp"

namespace grader::course {

class TakenNames {
 public:
  bool add(const std::string& name) { return names_.try_emplace(name, 1).second; }

  std::string twin_of(const std::string& name, bool is_folder) {
    const auto parts =
        is_folder ? submission::NameParts{name, ""} : submission::split_extension(name);
    for (auto& count = names_.try_emplace(name, 1).first->second;;) {
      auto twin = fmt::format("{} ({}){}", parts.stem, ++count, parts.extension);
      if (add(twin)) return twin;
    }
  }

 private:
  std::map<std::string, std::size_t> names_;
};

}  // namespace grader::course
