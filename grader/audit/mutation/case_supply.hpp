// Generates new inputs with their answers. All surviving mutants are tried on the same ones.
#pragma once

#include "stress/search.hpp"

namespace grader::audit::mutation {

struct GeneratedCase {
  std::string input{};
  std::optional<std::string> answer{};
  stress::Recipe recipe{};

  judge::Case as_case() const { return {input, answer}; }
};

// The calls of the tests' generators that are known to take a seed first, without that seed.
std::vector<problem::GeneratorCall> reseedable_calls(engine::Job& job,
                                                     const problem::ProblemSpec& problem);

// The cases depend on the seed, and not on the clock or the number of workers, unless a generator
// or the reference is too slow.
class CaseSupply {
 public:
  static constexpr std::size_t kRounds = 8;

  // The harness must have a generator; `calls` are further ones.
  CaseSupply(stress::StressHarness& harness, std::vector<problem::GeneratorCall> calls,
             std::uint64_t seed);

  // Mostly small cases, and some of every size up to the limits; the shortest first.
  std::vector<GeneratedCase> next_round();
  // The call behind a recipe, if it is not one of the harness's first generators.
  const problem::GeneratorCall* call_of(const stress::Recipe& recipe) const;

 private:
  std::vector<stress::Recipe> plan_round();

  stress::StressHarness& harness_;
  stress::Search search_;
  draw::Random random_;
  std::vector<problem::GeneratorCall> calls_;
  std::map<std::size_t, std::size_t> call_by_generator_;
  std::size_t cases_ = 0, bytes_ = 0;
  std::atomic<bool> too_slow_ = false;
};

}  // namespace grader::audit::mutation
