// Stress testing: search for a failing or slow input, and shrink it.
#pragma once

#include <map>

#include "engine/job.hpp"
#include "problem/spec.hpp"
#include "stress/input_format.hpp"
#include "stress/stress_result.hpp"

namespace grader::stress {

struct StressOptions {
  std::uint64_t seed = 1;
  Duration search_time = std::chrono::seconds(10);
  std::size_t cases = ~std::size_t{0} / 2;
  Duration shrink_time = std::chrono::seconds(30);
  bool slowest = false;
  bool fixed_tests = true;   // whether to try them when the search finds nothing
  bool large_early = false;  // for a short search: whether large inputs come among the first
  // Inputs that may not be shown. A failure on one is passed over.
  std::function<bool(std::string_view)> is_withheld{};
  std::optional<InputFormat> format{};  // instead of the problem's generators
  bool probes_checker = true;           // false if the problem has been prepared, which does that
  // For a brute force: where it is too slow, the search goes on with smaller cases.
  bool reference_may_be_slow = false;
};

// Whether there is a way to make inputs, and a reference or no need of one.
bool can_stress(const problem::ProblemSpec& problem, const StressOptions& options);

// Returns a file in the cache, where a person can get at an input too long to show.
fs::path keep_input(engine::Cache& cache, const std::string& input);

// There must be a time limit, and a format or a generator. The tests need not be built.
// After Ctrl-C it returns what it has. Throws JudgeError when one of the problem's programs fails.
StressResult stress(engine::Job& job, const problem::ProblemSpec& problem,
                    const engine::Source& source, const StressOptions& options);

}  // namespace grader::stress
