// Generates new inputs with their answers. All surviving mutants are tried on the same ones.
#pragma once

#include "stress/search.hpp"

namespace grader::mutation {

struct GeneratedCase {
  std::string input{};
  std::optional<std::string> answer{};
  Recipe recipe{};

  Case as_case() const { return {input, answer}; }
};

// The calls of the tests' generators that are known to take a seed first, without that seed.
std::vector<GeneratorCall> reseedable_calls(Job& job, const ProblemSpec& problem);

// The cases depend on the seed, and not on the clock or the number of workers, unless a generator
// or the reference is too slow.
class CaseSupply {
 public:
  static constexpr std::size_t kRounds = 8;

  // The harness must have a generator; `calls` are further ones.
  CaseSupply(StressHarness& harness, std::vector<GeneratorCall> calls, std::uint64_t seed);

  // Mostly small cases, and some of every size up to the limits; the shortest first.
  std::vector<GeneratedCase> next_round();
  // The call behind a recipe, if it is not one of the harness's first generators.
  const GeneratorCall* call_of(const Recipe& recipe) const;

 private:
  std::vector<Recipe> plan_round();

  StressHarness& harness_;
  Search search_;
  draw::Random random_;
  std::vector<GeneratorCall> calls_;
  std::map<std::size_t, std::size_t> call_by_generator_;
  std::size_t cases_ = 0, bytes_ = 0;
  std::atomic<bool> too_slow_ = false;
};

}  // namespace grader::mutation
