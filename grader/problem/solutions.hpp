// A problem's known solutions, right and wrong, with what is expected of each.
#pragma once

#include "engine/language/source.hpp"
#include "problem/expectation.hpp"
#include "problem/spec.hpp"

namespace grader::problem {

struct Solution {
  engine::Source source{};
  std::vector<Expectation> expectations{};  // all must be met

  // Whether it must pass every test.
  bool is_correct() const;
};

Solution correct_solution(engine::Source source, const std::string& origin);

struct KnownSolutions {
  struct LeftOut {
    std::string file, reason;
    bool is_broken = false;  // otherwise it may be sound, but we cannot run or judge it
  };
  std::vector<Solution> solutions{};
  std::vector<LeftOut> left_out{};
};

// In a workspace, those in ProblemSpec::solutions and its wrong/; in a package, those in
// submissions/, or those that its format lists. Throws InputError where what is expected cannot be
// read.
KnownSolutions known_solutions(const ProblemSpec& problem, const engine::Languages& languages,
                               const std::vector<fs::path>& include_path = {});

// A file as the user knows it, even if its package had to be unpacked.
std::string shown_path(const ProblemSpec& problem, const std::string& text);

}  // namespace grader::problem
