// What a solution is judged on: a problem, the tests beside it, or both.
#pragma once

#include "problem/collection.hpp"
#include "problem/formats/beside.hpp"

namespace grader::ci {

class Rules;
struct RepoProblem;

struct Target {
  const Rules* rules = nullptr;  // whose files these are
  const RepoProblem* subject = nullptr;
  const problem::ListedProblem* listed = nullptr;  // the subject then only adds to it
  problem::BesideTests beside{};
  std::string tolerance{};  // from the solution's ERROR line
  // The working tree's, where they are new or changed. Only their new inputs are used.
  const RepoProblem* next_subject = nullptr;
  problem::BesideTests next_beside{};

  // NOLINTNEXTLINE(modernize-use-nullptr): it takes the 0 in a comparison for a pointer
  auto operator<=>(const Target&) const = default;

  bool has_problem() const;  // with tests of its own
  bool has_tests() const { return has_problem() || !beside.empty(); }
  bool lacks_answers() const {
    return !has_problem() && has_tests() && beside.front().answer.empty();
  }
  std::string name() const;
};

}  // namespace grader::ci
