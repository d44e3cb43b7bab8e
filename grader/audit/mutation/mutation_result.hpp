// Defines the results of mutation testing, as plain data.
#pragma once

#include <map>
#include "judge/new_tests.hpp"
#include "stress/stress_result.hpp"

namespace grader::audit {

// A mutant that passes every test.
struct Survivor {
  std::string file{};
  std::size_t line = 0;
  std::string kind{};             // "comparison"
  std::string before{}, after{};  // the line, trimmed and printable
  // A valid input that the mutant fails and its original passes. Without one it is undecided.
  std::optional<stress::Counterexample> escape{};
};

struct MutationResult {
  std::uint64_t seed = 0;
  // Of the mutants that compile; `total` is the sum of the others.
  std::size_t total = 0, caught = 0, escaped = 0, undecided = 0;
  Strings solutions{};                // those that were mutated
  std::vector<Survivor> survivors{};  // by file and line
  // A few inputs, with their answers, that together catch every escaped mutant.
  std::vector<stress::Counterexample> killers{};
  // By file: an input on which one of the solutions itself fails.
  std::map<std::string, stress::Counterexample> refuted{};
  std::vector<judge::SavedTest> added{};  // the killers, once saved
  Strings notes{};                        // printable
};

}  // namespace grader::audit
