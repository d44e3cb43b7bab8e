// One program on one input, and what came of it.
#pragma once

#include "engine/language/program.hpp"
#include "judge/decision.hpp"
#include "judge/results.hpp"
#include "problem/spec.hpp"

namespace grader::judge {

using Feedback = std::map<std::string, std::string>;  // files by name

struct Case {
  std::string_view input;
  std::optional<std::string_view> answer;
  const problem::TestSetup* setup = nullptr;  // null for the problem's own
  const problem::Test* test = nullptr;        // if the bytes are those of its files

  const Feedback* feedback = nullptr;  // what its validator wrote in the earlier passes

  const problem::TestSetup& setup_in(const problem::ProblemSpec& problem) const {
    return setup != nullptr ? *setup : problem.setup;
  }
};

struct StoredTest {
  Contents input, answer;
};
// The case's files as they are stored, if cleaning changed them. A program that fails is also tried
// on those.
std::optional<StoredTest> uncleaned_files_of(const Case& test);

// A built test's input and answer, read into memory.
class TestData {
 public:
  // Throws JudgeError if the files are no longer those that the test was built with.
  TestData(const problem::Test& test, const problem::ProblemSpec& problem);

  Case as_case() const { return {input_.view(), answer_.view(), &setup_, &test_}; }

 private:
  const problem::Test& test_;
  const problem::TestSetup& setup_;
  Contents input_, answer_;
};

struct TestRun {
  engine::Run run{};
  Decision decision{};
  bool has_answer = true;   // one that is worth showing
  bool uses_files = false;  // named ones, instead of the standard streams

  std::optional<HostError> host_error{};  // why the verdict is JE, if the host is at fault

  bool was_cancelled() const { return run.stats.stop == engine::Stop::Cancelled; }
  TestResult result(const std::string& name) const;
};

// A problem's limits with the language's allowance, if it gives one. Warns where the
// host cannot give the stack.
engine::Limits limits_for(const engine::Language& language, const problem::ProblemSpec& problem);

// A remark if a passed test took over 90% of the time limit, since the next run may be TLE.
Strings near_limit_notes(const SubmissionResult& result);

FailureDetail detail_of(const TestRun& tested, const Case& test, const engine::Source& source);

// The language's advice that fits a failure; `errors` is the compiler's or the program's.
Strings hints_for(const engine::Source& source, Verdict verdict, std::string_view errors,
                  bool uses_files = false);

// What a test has besides its input.
std::vector<GivenPart> given_parts(const problem::TestSetup& setup, std::size_t most_lines);

}  // namespace grader::judge
