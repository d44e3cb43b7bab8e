#include "audit/mutation/case_supply.hpp"

#include <algorithm>
#include "problem/tools.hpp"

namespace grader::audit::mutation {

std::vector<problem::GeneratorCall> reseedable_calls(engine::Job& job,
                                                     const problem::ProblemSpec& problem) {
  std::map<fs::path, bool> takes_seed;
  for (const auto& call : problem.stress) takes_seed[call.program] = true;
  std::set<std::pair<fs::path, Strings>> seen;
  std::vector<problem::GeneratorCall> calls;
  for (const auto& test : problem.tests) {
    if (!test.generator || test.generator->arguments.empty()) continue;
    auto call = *test.generator;
    if (!takes_seed.contains(call.program)) {
      takes_seed[call.program] =
          stress::includes_draw(problem::load_tool(job, problem, call.program));
    }
    call.arguments.erase(call.arguments.begin());
    if (takes_seed[call.program] && seen.emplace(call.program, call.arguments).second) {
      calls.push_back(std::move(call));
    }
  }
  return calls;
}

CaseSupply::CaseSupply(stress::StressHarness& harness, std::vector<problem::GeneratorCall> calls,
                       std::uint64_t seed)
    : harness_(harness), search_(harness, seed), random_(seed), calls_(std::move(calls)) {
  random_.shuffle(calls_);
}

const problem::GeneratorCall* CaseSupply::call_of(const stress::Recipe& recipe) const {
  const auto found = call_by_generator_.find(recipe.generator);
  return found == call_by_generator_.end() ? nullptr : &calls_[found->second];
}

std::vector<stress::Recipe> CaseSupply::plan_round() {
  // Past the seeds that the tests are likely to have used.
  constexpr std::size_t kFirstCase = 100'000;
  // Large inputs stop once this much has been made.
  constexpr Bytes kBudget = mebibytes(8);
  std::vector<stress::Recipe> recipes;
  const auto plan = [&](std::size_t count, int least_scale, int most_scale) {
    for (std::size_t i = 0; i < count; ++i) {
      recipes.push_back(search_.recipe(kFirstCase + cases_++,
                                       static_cast<int>(random_.integer(least_scale, most_scale))));
    }
  };
  // A generator that ignores the scale may make every input large.
  const bool all_large = cases_ > 0 && bytes_ > 4 * kBudget.count;
  if (!all_large) plan(harness_.is_quick() && !too_slow_ ? 100 : 15, 0, 380);
  if (too_slow_ || bytes_ > kBudget.count) return recipes;
  plan(harness_.is_quick() ? 10 : 2, 380, 900);
  plan(4, draw::kFullScale, draw::kFullScale);
  for (int i = 0; i < 6 && call_by_generator_.size() < calls_.size(); ++i) {
    const std::size_t call = call_by_generator_.size();
    plan(1, draw::kFullScale, draw::kFullScale);
    recipes.back().generator = harness_.add_generator(calls_[call]);
    call_by_generator_[recipes.back().generator] = call;
  }
  return recipes;
}

std::vector<GeneratedCase> CaseSupply::next_round() {
  const auto recipes = plan_round();
  const Duration patience = std::max<Duration>(std::chrono::seconds(5), 2 * harness_.limits().cpu);
  std::vector<std::optional<GeneratedCase>> made(recipes.size());
  std::atomic<std::size_t> abandoned = 0;
  const auto make = [&](std::size_t i, engine::Sandbox& sandbox) {
    constexpr std::size_t kMostAbandoned = 2;
    if (abandoned >= kMostAbandoned) return;
    try {
      GeneratedCase fresh{
          .input = harness_.generate(sandbox, recipes[i], stress::after(patience)).input,
          .recipe = recipes[i]};
      if (!harness_.is_valid(sandbox, fresh.input)) {
        harness_.require_valid(
            sandbox, fresh.input,
            harness_.generator_name(recipes[i].generator) + " " + std::to_string(recipes[i].seed));
      }
      if (const auto answer = harness_.answer(sandbox, fresh.input, stress::after(patience))) {
        fresh.answer = answer->view();
      }
      made[i] = std::move(fresh);
    } catch (const stress::Abandoned&) {
      ++abandoned;
      too_slow_ = true;
    } catch (const JudgeError&) {
      // A test's generator has only promised to work with the test's own seed.
      if (call_of(recipes[i]) == nullptr) throw;
    }
  };
  harness_.job().for_each("making inputs", recipes.size(), harness_.limits().memory, make);

  std::vector<GeneratedCase> cases;
  for (auto& fresh : made) {
    if (!fresh) continue;
    bytes_ += fresh->input.size();
    cases.push_back(std::move(*fresh));
  }
  std::stable_sort(cases.begin(), cases.end(), [](const GeneratedCase& a, const GeneratedCase& b) {
    return a.input.size() < b.input.size();
  });
  return cases;
}

}  // namespace grader::audit::mutation
