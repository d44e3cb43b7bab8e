// Tells whether the results in a folder are those of the assignment that is being graded.
//
// Names cannot tell: week1/tests and week2/tests are both called `tests`, and a folder may be
// renamed. So problems are compared by their tests, and in doubt by the programs handed in.
#pragma once

#include <functional>
#include <map>
#include <set>

#include "problem/spec.hpp"

namespace grader::course {

using Digests = std::set<std::string>;

struct ProblemIdentity {
  std::string name{};
  fs::path location{};
  // Of each input, and of each input with its answer. Empty in results from before these were kept.
  Digests inputs{}, tests{};
};

struct Assignment {
  std::vector<ProblemIdentity> problems{};
  // The portable keys of the programs handed in. It is called only when the tests leave a doubt.
  std::function<Digests()> programs{};
};

// Call it before the tests are built. It reads only the start of each file.
ProblemIdentity identity_of(const problem::ProblemSpec& problem);

// For each earlier problem, its name now. Throws InputError if one of them is not graded now, since
// its marks in `out` would be lost, and its adjustments would apply to another problem.
std::map<std::string, std::string> match_problems(const Assignment& earlier, const Assignment& now,
                                                  const fs::path& out);

}  // namespace grader::course
