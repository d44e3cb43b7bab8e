// Gives each branch of a plain layout to the student whom its name stands for.
#pragma once

#include <set>

#include "course/import/branch.hpp"
#include "course/import/plain_layout.hpp"

namespace grader::course {

// The problems and the languages must outlive it.
class PlainClaims {
 public:
  PlainClaims(const problem::ProblemNames& problems, const engine::Languages& languages)
      : problems_(problems), languages_(languages), sense_(problems, languages) {}

  // Claims a level whose branches are students'. `context` is the folder above it, and `refusal`
  // rules out all that it holds. If `apart`, a namesake in another context is another student.
  void label(const Branches& level, const std::string& context, const std::string& refusal,
             bool apart = false);
  // Those of the items that are still unclaimed become nobody's.
  PlainLayout finish(const Items& items);

 private:
  std::size_t classroom_dash(const Branch& branch) const;
  bool is_classroom(const Branches& level) const;
  Claim classroom_claim(const Branch& branch, std::size_t dash);
  Claim plain_claim(const Branch& branch, bool problems_are_usual) const;
  void flag_clash(Claim& claim, const std::set<std::string>& authors) const;

  const problem::ProblemNames& problems_;
  const engine::Languages& languages_;
  BranchSense sense_;
  std::set<const Item*> claimed_;
  PlainLayout layout_;
};

}  // namespace grader::course
