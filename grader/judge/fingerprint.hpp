// Whether a problem has changed. Whatever remembers a result, in the cache, in results.sqlite or in
// a shard, files it under keys from here. Changing how one is made loses those results.
#pragma once

#include "base/hash.hpp"
#include "engine/job.hpp"
#include "problem/spec.hpp"

namespace grader::judge {

struct Fingerprint {
  // All but `key` are the same on every host.
  struct OfTest {
    std::string input, answer;
    std::string uncleaned;  // of both files as they are stored; empty if cleaning changes nothing
    std::string setup;      // empty for the problem's own
    std::string key;        // of all that bears on a verdict on this test, the rules included
  };

  std::string rules;  // see rules_key
  std::vector<OfTest> tests;
};

// The tests must be built. Reads them all.
Fingerprint fingerprint_of(engine::Job& job, const problem::ProblemSpec& problem);

// All that bears on a verdict but the tests: the limits, the included files, the check, the checker
// and the interactor. Builds nothing.
std::string rules_key(engine::Job& job, const problem::ProblemSpec& problem);
// Only the limits, the check and the included files.
std::string limits_key(const problem::ProblemSpec& problem);
// What a test has besides its input and answer: arguments, files and its own check.
std::string setup_key(const problem::ProblemSpec& problem, const problem::TestSetup& setup);

// Adds the programs that make and answer new inputs, each as `key_of` gives it.
void add_stress_tools(Key& key, engine::Job& job, const problem::ProblemSpec& problem,
                      const std::function<std::string(const engine::Source&)>& key_of);

}  // namespace grader::judge
