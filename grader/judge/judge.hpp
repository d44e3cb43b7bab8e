// Judges submissions on a problem's tests.
#pragma once

#include "problem/pipeline.hpp"
#include "problem/problem.hpp"

namespace grader {

struct JudgeOptions {
  bool all_tests = false;
  // With `all_tests`: these run first, and a program that times out on every one runs no further.
  // Its other tests count as TLE.
  std::vector<std::size_t> probes{};
  // With `all_tests`: a result from an earlier run, which is not run again. A source with no test
  // left is not compiled, and its result has no `failure` unless that test ran now.
  std::function<std::optional<TestResult>(std::size_t source, std::size_t test)> known{};
  // Called from any worker as soon as a test is passed.
  std::function<void(std::size_t source, std::size_t test, const TestResult&)> on_pass{};
  // Called for a source that does not compile, and would not on another try.
  std::function<void(std::size_t source, const std::string& message)> on_compile_error{};
  // With `all_tests`: after a timeout, the hidden tests that can no longer change the score do not
  // run. They count as TLE.
  bool skips_lost_tests = false;
  bool all_or_nothing = false;  // whether only a full score counts
};

// `count` of the tests, which must be built: the smallest, others spread over the sizes but mostly
// small, and the first. None if that would leave no test to spare.
std::vector<std::size_t> timeout_probes(const Problem& problem, std::size_t count);

// Builds the problem's tests, then runs them in parallel. Unless `all_tests` or the problem is a
// scored package, a submission stops at the first test, in the problem's order, that earns nothing;
// the results do not depend on the number of workers. Throws InputError if `check_problem` does.
std::vector<SubmissionResult> judge(Pipeline& pipeline, Problem& problem,
                                    std::vector<Source> sources, const JudgeOptions& options = {});

// Whether `options.known` leaves `judge` nothing to run for that source, as its first.
bool is_fully_known(const Problem& problem, const Source& source, const JudgeOptions& options);

// A program that failed from its first test on may have been let down by its runtime. Then this
// turns the verdict into JE.
void excuse_if_runtime_is_broken(Pipeline& pipeline, const Language& language,
                                 SubmissionResult& result);

// The result for a source that did not become a program: CE, or JE if the host is at fault.
SubmissionResult unbuilt_result(const Source& source, const BuildOutcome& outcome);

}  // namespace grader
