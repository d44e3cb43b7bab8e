// The programs within one attempt, and which of them compete for a problem.
#pragma once

#include "intake/programs.hpp"
#include "problem/naming.hpp"

namespace grader {

struct Candidate {
  Assembly program{};
  NamedProblem named{};  // by its path, or else by a comment
};
using Candidates = std::vector<const Candidate*>;

// One for each file of `attempt` that starts a program, or is used by none. What they need comes
// from `pool`, which includes `attempt`.
std::vector<Candidate> find_candidates(const Pieces& attempt, const Pieces& pool,
                                       const ProblemNames& names);

struct Contest {
  Candidates left{};                                            // more than one is an ambiguity
  std::vector<std::pair<const Candidate*, std::string>> out{};  // with the reason
};

// Of those that could answer one problem. `sole` says that no other is being graded.
Contest narrow(const Candidates& rivals, const ProblemNames& names, bool sole);

}  // namespace grader
