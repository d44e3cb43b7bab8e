// The files of a plain layout as a tree, and what a part of it says of itself.
#pragma once

#include <algorithm>

#include "course/import/claim.hpp"
#include "problem/naming.hpp"

namespace grader::course {

// A file, or a folder or an archive with all that it holds.
struct Branch {
  std::string name, stem, extension;
  std::size_t depth = 0;
  bool is_file = false;
  Items items{};

  bool has_source() const {
    return std::any_of(items.begin(), items.end(), [](const Item* one) { return one->is_source; });
  }
};
using Branches = std::vector<Branch>;

Branches branches_at(const Items& items, std::size_t depth);
Branches branches_of(const Branch& branch);

// The problems and the languages must outlive it.
class BranchSense {
 public:
  BranchSense(const problem::ProblemNames& problems, const engine::Languages& languages)
      : problems_(problems), languages_(languages) {}

  // Whether it is only a problem's name, a section's, or one that anybody might choose.
  bool names_nobody(const std::string& stem) const;
  // Whether it lies among the submissions without being one, as a roster does.
  bool is_stray(const Branch& branch) const;
  // Whether it is, or holds, a source with a main function.
  bool starts_program(const Item* item) const;
  bool holds_program(const Branch& branch) const;

 private:
  const problem::ProblemNames& problems_;
  const engine::Languages& languages_;
};

}  // namespace grader::course
