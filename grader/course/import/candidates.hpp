// Which problem a student's program answers, and which of several is the answer.
#pragma once

#include "course/import/claim.hpp"
#include "problem/naming.hpp"
#include "submission/entry_point.hpp"

namespace grader::course {

using ClaimsByPiece = std::map<const submission::Piece*, const Claim*>;

// By its path, or else by a comment.
problem::NamedProblem problem_of(const submission::Piece& piece, const ClaimsByPiece& claims,
                                 const problem::ProblemNames& names);
// Or else by its other files: "main.py" answers the problem that its module "castle.py" names.
problem::NamedProblem problem_of(const submission::Assembly& program, const ClaimsByPiece& claims,
                                 const problem::ProblemNames& names);

// "castle.cpp" beats "taxicab.cpp", but not "main.cpp", which may be a second try at it.
void prefer_the_named(submission::ProgramChoice& contest, const ClaimsByPiece& claims,
                      const problem::ProblemNames& names);

// A problem's own main function, which calls the student's code.
class Driver {
 public:
  Driver(const std::vector<problem::IncludedFile>& included, const engine::Languages& languages);

  bool exists() const { return !languages_.empty(); }
  const engine::Language* language_for_headers() const;  // null unless it has a main in C or C++
  // Rules out programs that it does not name, if it names any.
  void prefer_what_it_names(submission::ProgramChoice& contest) const;
  // Whether those that are left are parts of one answer, not versions of it.
  bool takes_together(const submission::ProgramChoice& contest) const;
  bool names(const submission::Piece& piece) const;

 private:
  std::vector<const engine::Language*> languages_;
  std::set<std::string> stems_, types_;  // of what it includes or imports; Java's
};

}  // namespace grader::course
