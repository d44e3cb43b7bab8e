#include "audit/mutation/survivor_search.hpp"

#include <algorithm>

#include "audit/mutation/case_supply.hpp"
#include "audit/mutation/fix.hpp"
#include "audit/mutation/survivors.hpp"
#include "base/hash.hpp"
#include "stress/shrink.hpp"
#include "stress/stress.hpp"

namespace grader::audit::mutation {
namespace {

class SurvivorSearch {
 public:
  // The problem has a reference and a stress generator.
  SurvivorSearch(engine::Job& job, const problem::ProblemSpec& problem,
                 const judge::TestRunner& runner, const std::vector<const Mutant*>& survivors,
                 std::vector<problem::GeneratorCall> calls, MutationResult& result)
      : job_(job),
        problem_(problem),
        runner_(runner),
        survivors_(survivors),
        result_(result),
        harness_(job, problem, survivors.front()->source, nullptr),
        supply_(harness_, std::move(calls), result.seed),
        spent_(survivors.size()) {}

  void run() {
    engine::Job::Stage stage(job_, "stressing survivors", CaseSupply::kRounds);
    for (std::size_t round = 0; round < CaseSupply::kRounds && !open_survivors().empty(); ++round) {
      play(supply_.next_round());
      stage.advance();
    }
    for (const auto chosen : greedy_set_cover(victims_))
      result_.killers.push_back(killers_[chosen]);
    const auto cut_short = std::count_if(spent_.begin(), spent_.end(),
                                         [](Duration spent) { return spent > kMostTime; });
    if (cut_short > 0) {
      note("the search was cut short for " + count_of(cut_short, "slow survivor"));
    }
  }

 private:
  static constexpr Duration kMostTime = std::chrono::seconds(8);  // of CPU, for one survivor
  static constexpr Duration kShrinkTime = std::chrono::seconds(3);

  void note(const std::string& text) {
    if (!contains(result_.notes, text)) result_.notes.push_back(text);
  }

  std::vector<std::size_t> open_survivors() const {
    std::vector<std::size_t> open;
    for (std::size_t i = 0; i < survivors_.size(); ++i) {
      if (!result_.survivors[i].escape && spent_[i] <= kMostTime) open.push_back(i);
    }
    return open;
  }

  judge::TestRun attempt(std::size_t survivor, const judge::Case& test,
                         engine::Sandbox& sandbox) const {
    const Mutant& mutant = *survivors_[survivor];
    return runner_.run(mutant.program, sandbox, test,
                       {.limits = with_margin(mutant.original->limits), .may_rerun = false});
  }

  static bool is_failure(const judge::TestRun& tested) {
    return tested.decision.verdict != Verdict::Accepted &&
           tested.decision.verdict != Verdict::JudgeError;
  }

  // The workers find each survivor's first few failures; this thread then takes them in order.
  void play(const std::vector<GeneratedCase>& cases) {
    constexpr std::size_t kMostLeads = 3;
    const auto open = open_survivors();
    std::vector<std::vector<std::size_t>> leads(open.size());
    job_.for_each(
        "", open.size(), harness_.limits().memory, [&](std::size_t n, engine::Sandbox& sandbox) {
          for (std::size_t i = 0; i < cases.size() && spent_[open[n]] <= kMostTime; ++i) {
            const auto tested = attempt(open[n], cases[i].as_case(), sandbox);
            if (!is_failure(tested)) {
              spent_[open[n]] += tested.run.stats.cpu;
              continue;
            }
            leads[n].push_back(i);
            if (leads[n].size() == kMostLeads || tested.decision.verdict == Verdict::TimeLimit)
              return;
          }
        });
    for (std::size_t n = 0; n < open.size(); ++n) {
      for (const auto lead : leads[n]) {
        if (!result_.survivors[open[n]].escape) pursue(open[n], cases[lead]);
      }
    }
  }

  // Empty unless the survivor fails every time, and its original passes. What a stray pointer
  // meets can change from run to run, and a test that catches it by luck fixes nothing.
  std::optional<stress::Counterexample> proof(std::size_t survivor, const judge::Case& test) {
    constexpr int kRepeats = 6;
    engine::Sandbox& sandbox = job_.sandbox();
    const auto tested = attempt(survivor, test, sandbox);
    if (!is_failure(tested)) return std::nullopt;
    for (int i = 1; i < kRepeats && tested.decision.verdict != Verdict::TimeLimit; ++i) {
      if (!is_failure(attempt(survivor, test, sandbox))) return std::nullopt;
    }
    const Original& original = *survivors_[survivor]->original;
    const auto own = runner_.run(original.program, sandbox, test, {original.limits});
    if (auto failure = harness_.counterexample_in(own, test)) {
      harness_.require_steady_answer(sandbox, *failure);
      result_.refuted.emplace(original.source.path, std::move(*failure));
      return std::nullopt;
    }
    auto example = harness_.counterexample_in(tested, test);
    if (tested.decision.verdict == Verdict::TimeLimit)
      example->run.message = "it overran the limit";
    return example;
  }

  stress::Counterexample shrunk(std::size_t survivor, const GeneratedCase& fresh,
                                const stress::Counterexample& found) {
    engine::Sandbox& sandbox = job_.sandbox();
    stress::Failure failure{found, harness_.generate(sandbox, fresh.recipe).tape, fresh.recipe};
    stress::StressHarness harness(job_, problem_, survivors_[survivor]->source, nullptr);
    if (const auto* call = supply_.call_of(fresh.recipe)) {
      failure.recipe.generator = harness.add_generator(*call);
    }
    stress::Search search(harness, result_.seed);
    stress::ShrinkReport report;
    stress::shrink(harness, search, failure, kShrinkTime, report);
    if (failure.example.input == found.input) return found;
    return proof(survivor, {failure.example.input, failure.example.expected}).value_or(found);
  }

  // One shrunk input often fails other survivors too, which saves finding and shrinking theirs.
  void pursue(std::size_t survivor, const GeneratedCase& fresh) {
    const auto found = proof(survivor, fresh.as_case());
    if (!found) return;
    harness_.require_steady_answer(job_.sandbox(), *found);
    auto killer = shrunk(survivor, fresh, *found);
    const auto file = stress::keep_input(job_.cache(), killer.input);
    auto& victims = victims_.emplace_back();
    for (std::size_t other = 0; other < survivors_.size(); ++other) {
      auto& escape = result_.survivors[other].escape;
      // Each try of one that hangs would cost the whole limit.
      if (escape && escape->run.verdict == Verdict::TimeLimit) continue;
      auto example = other == survivor ? killer : proof(other, {killer.input, killer.expected});
      if (!example) continue;
      victims.push_back(other);
      example->detail.input_file = file;
      if (!escape || example->input.size() < escape->input.size()) escape = std::move(example);
    }
    killers_.push_back(std::move(killer));
  }

  engine::Job& job_;
  const problem::ProblemSpec& problem_;
  const judge::TestRunner& runner_;
  const std::vector<const Mutant*>& survivors_;
  MutationResult& result_;
  stress::StressHarness harness_;
  CaseSupply supply_;
  std::vector<Duration> spent_;
  std::vector<stress::Counterexample> killers_;
  std::vector<std::vector<std::size_t>> victims_;  // of each killer
};

}  // namespace

void search_survivors(engine::Job& job, const problem::ProblemSpec& problem,
                      const judge::TestRunner& runner, const std::vector<const Mutant*>& survivors,
                      MutationResult& result) {
  for (const Mutant* mutant : survivors) result.survivors.push_back(mutant->change);
  auto calls = reseedable_calls(job, problem);
  problem::ProblemSpec equipped = problem;
  if (equipped.reference.empty()) equipped.reference = survivors.front()->original->source.path;
  if (equipped.stress.empty() && !calls.empty()) equipped.stress = {calls.front()};
  if (equipped.stress.empty()) {
    result.notes.emplace_back(
        "the problem has no generator to stress the survivors with, so all are undecided; name one "
        "under `stress` in its config");
    return;
  }
  SurvivorSearch(job, equipped, runner, survivors, std::move(calls), result).run();
}

}  // namespace grader::audit::mutation
