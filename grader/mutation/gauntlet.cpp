#include "mutation/gauntlet.hpp"

#include <algorithm>
#include <atomic>

namespace grader::mutation {
namespace {

using namespace std::chrono_literals;

class Gauntlet {
 public:
  struct Fate {
    bool caught = false;
    std::vector<std::size_t> doubts{};  // tests to repeat with nothing else running
  };

  Gauntlet(const Problem& problem, const Referee& referee)
      : problem_(problem), referee_(referee), kills_(problem.tests.size()) {}

  // A run that takes far longer than the original's is put off, since another test may fail at
  // once. Only the real limit convicts, so an endless loop costs that limit, but only once.
  Fate run(const Mutant& mutant, Sandbox& sandbox) {
    constexpr std::size_t kMostPutOff = 3;
    const Limits& limits = mutant.original->limits;
    Fate fate;
    std::vector<std::size_t> put_off;
    const auto settle = [&](std::size_t test, const Trial& trial) {
      const auto& run = trial.run.evidence;
      const Verdict verdict = trial.decision.verdict;
      if (verdict == Verdict::JudgeError || deserves_rerun(run, limits, false)) {
        // Waiting for a processor adds no time to one that used up its margin.
        fate.caught = run.stop == Stop::Cpu;
        if (!fate.caught) fate.doubts.push_back(test);
      } else {
        fate.caught = verdict != Verdict::Accepted;
      }
      if (fate.caught) ++kills_[test];
    };
    const auto catch_up = [&] {
      for (const auto test : std::exchange(put_off, {})) {
        if (!fate.caught) settle(test, attempt(mutant, test, with_margin(limits), sandbox));
      }
    };
    for (const auto test : order_for(*mutant.original)) {
      Limits brief = limits;
      brief.cpu = std::min<Duration>(limits.cpu, 30ms + 10 * mutant.original->times[test]);
      const auto trial = attempt(mutant, test, brief, sandbox);
      if (trial.decision.verdict == Verdict::TimeLimit) {
        put_off.push_back(test);
      } else {
        settle(test, trial);
      }
      if (put_off.size() == kMostPutOff) catch_up();
      if (fate.caught) return fate;
    }
    catch_up();
    return fate;
  }

 private:
  Trial attempt(const Mutant& mutant, std::size_t test, const Limits& limits, Sandbox& sandbox) {
    const TestData data(problem_.tests[test], problem_);
    return referee_.try_case(mutant.program, sandbox, data.as_case(), limits);
  }

  std::vector<std::size_t> order_for(const Original& original) const {
    std::vector<std::pair<double, std::size_t>> costs(kills_.size());
    for (std::size_t test = 0; test < costs.size(); ++test) {
      costs[test] = {in_seconds(original.times[test] + 1ms) / (1 + 4 * kills_[test]), test};
    }
    std::sort(costs.begin(), costs.end());
    std::vector<std::size_t> order;
    order.reserve(costs.size());
    for (const auto& cost : costs) order.push_back(cost.second);
    return order;
  }

  const Problem& problem_;
  const Referee& referee_;
  std::vector<std::atomic<unsigned>> kills_;
};

}  // namespace

Limits with_margin(Limits limits) {
  limits.cpu += limits.cpu / 4;
  return limits;
}

std::vector<const Mutant*> survivors_among(Pipeline& pipeline, const Problem& problem,
                                           const Referee& referee,
                                           const std::vector<Mutant>& mutants, Strings& notes) {
  Gauntlet gauntlet(problem, referee);
  std::vector<Gauntlet::Fate> fates(mutants.size());
  pipeline.for_each(
      "judging mutants", mutants.size(), problem.limits.memory,
      [&](std::size_t i, Sandbox& sandbox) { fates[i] = gauntlet.run(mutants[i], sandbox); });

  std::vector<const Mutant*> survivors;
  for (std::size_t i = 0; i < mutants.size(); ++i) {
    const Mutant& mutant = mutants[i];
    const auto fails_alone = [&](std::size_t test) {
      const TestData data(problem.tests[test], problem);
      const auto decision = referee
                                .try_alone(mutant.program, pipeline.workers().alone(),
                                           data.as_case(), mutant.original->limits)
                                .decision;
      if (decision.verdict == Verdict::JudgeError) {
        notes.push_back(printable(mutant.change.file) + ":" + std::to_string(mutant.change.line) +
                        ": a mutant counts as caught, but its verdict is JE: " + decision.message);
      }
      return decision.verdict != Verdict::Accepted;
    };
    const auto& doubts = fates[i].doubts;
    if (!fates[i].caught && std::none_of(doubts.begin(), doubts.end(), fails_alone)) {
      survivors.push_back(&mutant);
    }
  }
  return survivors;
}

}  // namespace grader::mutation
