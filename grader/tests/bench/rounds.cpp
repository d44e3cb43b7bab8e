#include "tests/bench/rounds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace grader::bench {

std::vector<Figures> interleave(int rounds, const std::vector<Side>& sides,
                                const Strings& expected) {
  std::vector<Figures> figures(sides.size());
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t turn = 0; turn < sides.size(); ++turn) {
      const std::size_t side = round % 2 == 0 ? turn : sides.size() - 1 - turn;
      const Trial trial = sides[side].run(round);
      require_verdicts(sides[side].name, trial, expected);
      figures[side].push_back(trial.figure);
    }
  }
  return figures;
}

void require_verdicts(const std::string& who, const Trial& trial, const Strings& expected) {
  Strings given = trial.verdicts;
  Strings due = expected;
  std::sort(given.begin(), given.end());
  std::sort(due.begin(), due.end());
  if (given == due) return;
  const auto [ours, theirs] = std::mismatch(given.begin(), given.end(), due.begin(), due.end());
  throw std::runtime_error(fmt::format("the verdicts differ: {} gave {} where {} is right", who,
                                       ours == given.end() ? "nothing" : quote(*ours),
                                       theirs == due.end() ? "nothing" : quote(*theirs)));
}

void require_both(const Trial& ours, const Trial& baseline, const Strings& expected) {
  require_verdicts("the grader, on a wrong program,", ours, expected);
  require_verdicts("the baseline, on a wrong program,", baseline, expected);
}

}  // namespace grader::bench
