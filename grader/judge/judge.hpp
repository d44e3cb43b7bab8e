// Judges submissions on a problem's tests. This is the only loop over tests: commands differ in the
// policy that they give it.
#pragma once

#include "judge/prepared_problem.hpp"

namespace grader::judge {

// When a submission's remaining tests are left out.
enum class StopRule {
  // After the first test, in the problem's order, that earns nothing; or that times out. Neither
  // applies where a tree of groups scores, since the verdict may then depend on any test. There
  // only what follows a failure under `on_reject: break` is left out.
  FirstFailure,
  FirstTimeout,
  // After a timeout, the hidden tests that can no longer change the score. They count as TLE.
  LostTests,
  Never,
};

// The results do not depend on the number of workers, unless `plan` makes them.
struct JudgePolicy {
  StopRule stop = StopRule::FirstFailure;
  // These tests run first, and then the others in the problem's order.
  std::vector<std::size_t> order{};
  // Whether a program that times out on all of `order` runs no further. The rest count as TLE.
  bool gives_up = false;
  // Whether each test waits for the one before it, so that `plan` can go by its result.
  bool is_sequential = false;
  // A result from an earlier run, which is not run again. A source with no test left is not
  // compiled, and its result has no `failure` unless that test ran now.
  std::function<std::optional<TestResult>(std::size_t test)> known{};
  // Asked by a worker just before each test. It may change the plan, or return false to leave the
  // test out.
  std::function<bool(std::size_t test, RunPlan& plan)> plan{};
};

struct JudgeEvents {
  std::function<void(const engine::BuildOutcome&)> on_compiled{};
  // Called by a worker as soon as a test has its final verdict.
  std::function<void(std::size_t test, const TestResult&, const TestRun&)> on_test{};
};

struct JudgeRequest {
  engine::Source source;
  JudgePolicy policy{};
  JudgeEvents events{};
  std::optional<engine::Program> program{};  // if the caller has built it
  std::vector<engine::Build> builds{};       // `judge` fills in one for each of sources_for
};

// A result for each request, in their order. What the host or the problem fails in is the verdict
// JE. Throws JobCancelled.
std::vector<SubmissionResult> judge(engine::Job& job, const PreparedProblem& problem,
                                    std::vector<JudgeRequest> requests);
// The same with one policy for all.
std::vector<SubmissionResult> judge(engine::Job& job, const PreparedProblem& problem,
                                    const std::vector<engine::Source>& sources,
                                    const JudgePolicy& policy);

// For JudgePolicy::gives_up: `count` of the tests. They are the smallest, others spread over the
// sizes but mostly small, and the first. None if that would leave no test to spare.
std::vector<std::size_t> timeout_probes(const problem::ProblemSpec& problem, std::size_t count);

// Whether `policy.known` leaves `judge` nothing to run.
bool is_fully_known(const problem::ProblemSpec& problem, const JudgeRequest& request);

// A program that crashed on its first test may have been let down by its runtime. Then this turns
// the verdict into JE.
void excuse_if_runtime_is_broken(engine::Job& job, const engine::Language& language,
                                 SubmissionResult& result);

// The result for a source that did not become a program: CE, or JE if the host is at fault.
SubmissionResult unbuilt_result(const engine::Source& source, const engine::BuildOutcome& outcome);
// The result for a source that could not be judged at all.
SubmissionResult judge_error_result(const problem::ProblemSpec& problem,
                                    const engine::Source& source, const JudgeError& error);

}  // namespace grader::judge
