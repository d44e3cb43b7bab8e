// Finds the students where only names tell them apart: a file, a folder or an archive each, perhaps
// within a folder for each problem, or as Google Classroom leaves them.
#pragma once

#include "course/import/claim.hpp"
#include "problem/naming.hpp"

namespace grader::course {

struct PlainLayout {
  bool classroom = false;
  std::vector<Claim> claims{};  // one for each item
  std::string reading{};        // how it was read, if it could well have been meant otherwise
};

// `title` is the name of the whole folder or archive, without its extension.
PlainLayout find_plain_layout(const Items& items, const std::string& title,
                              const problem::ProblemNames& problems,
                              const engine::Languages& languages);

}  // namespace grader::course
