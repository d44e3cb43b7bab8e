// Chooses which of a repository's files a program may be made of.
#pragma once

#include <deque>

#include "ci/placement.hpp"
#include "submission/assembly.hpp"

namespace grader::ci {

struct Candidate {
  submission::Piece piece{};
  Placement placement{};
  std::string exclusion{};  // it may still be a part of a program
  bool is_deleted = false;
  bool is_answer = false;   // it is plainly somebody's answer, and no part of another
  bool is_private = false;  // only a reference may use it

  bool is_solution() const { return is_answer && !placement.targets.empty(); }
};
using Candidates = std::map<std::string, Candidate>;

class Parts {
 public:
  // `files` must outlive it. `roots` are the folders on the include and import path.
  Parts(const Candidates& files, Strings roots);

  struct Program {
    submission::FileList files{};
    std::set<std::string> used{};   // the paths that it is seen to use
    std::set<std::string> given{};  // those, and all the others that it gets or names
  };
  // With `with_deleted`, as if the change had deleted nothing.
  Program of(const Candidate& main, bool with_deleted) const;

 private:
  struct Pool;
  bool is_anothers(const Candidate& file, const Candidate& main) const;
  bool may_be_part(const Candidate& file, const Candidate& main) const;
  bool is_library(const Candidate& file, const Candidate& main) const;
  std::vector<const Candidate*> starting_with(const std::string& start, const Pool& pool) const;
  void add_headers(Pool& pool) const;
  void add_modules(Pool& pool) const;
  submission::Owner owner_of(const Candidate& main) const;

  const Candidates& files_;
  Strings roots_;
  std::set<std::string> homes_;                         // the folders of solutions
  std::map<std::string, std::size_t> solutions_below_;  // by folder, except the root
};

// Whether a Python module runs something only when it is the program.
bool is_guarded(const submission::Piece& piece);

}  // namespace grader::ci
