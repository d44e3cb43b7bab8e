// Running the grader and its baseline by turns, and holding both to the same verdicts.
#pragma once

#include <functional>

#include "base/text.hpp"
#include "tests/bench/table.hpp"

namespace grader::bench {

struct Trial {
  double figure = 0;
  Strings verdicts;  // such as "AC" or "kim.cpp WA", in any order
};

struct Side {
  std::string name;
  std::function<Trial(int round)> run;
};

// Each side's figures. The sides take turns, in the opposite order in every other round, so that a
// drift in the machine's speed favours none. Throws unless each gives `expected` in every round.
std::vector<Figures> interleave(int rounds, const std::vector<Side>& sides,
                                const Strings& expected);

// Throws unless the trial gave `expected`.
void require_verdicts(const std::string& who, const Trial& trial, const Strings& expected);
// For the trials of a wrong program, which show that neither side accepts whatever it is given.
void require_both(const Trial& ours, const Trial& baseline, const Strings& expected);

}  // namespace grader::bench
