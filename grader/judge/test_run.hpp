// One program on one input, and what came of it.
#pragma once

#include "engine/language/program.hpp"
#include "judge/decision.hpp"
#include "problem/spec.hpp"
#include "judge/results.hpp"

namespace grader {

struct Case {
  std::string_view input;
  std::optional<std::string_view> answer;
  const TestSetup* setup = nullptr;  // null for the problem's own
  const Test* test = nullptr;        // if the bytes are those of its files

  const TestSetup& setup_in(const ProblemSpec& problem) const {
    return setup != nullptr ? *setup : problem.setup;
  }
};

// A built test's input and answer, read into memory.
class TestData {
 public:
  // Throws JudgeError if the files are no longer those that the test was built with.
  TestData(const Test& test, const ProblemSpec& problem);

  Case as_case() const { return {input_.view(), answer_.view(), &setup_, &test_}; }

 private:
  const Test& test_;
  const TestSetup& setup_;
  Contents input_, answer_;
};

struct TestRun {
  Run run{};
  Decision decision{};
  bool has_answer = true;   // one that is worth showing
  bool uses_files = false;  // named ones, instead of the standard streams

  std::optional<HostError> host_error{};  // why the verdict is JE, if the host is at fault

  bool was_cancelled() const { return run.stats.stop == Stop::Cancelled; }
  TestResult result(const std::string& name) const;
};

// A problem's limits with the language's allowance, if it gives one. Warns where the
// host cannot give the stack.
Limits limits_for(const Language& language, const ProblemSpec& problem);

// A remark if a passed test took over 90% of the time limit, since the next run may be TLE.
Strings near_limit_notes(const SubmissionResult& result);

FailureDetail detail_of(const TestRun& tested, const Case& test, const Source& source);

// The language's advice that fits a failure; `errors` is the compiler's or the program's.
Strings hints_for(const Source& source, Verdict verdict, std::string_view errors,
                  bool uses_files = false);

}  // namespace grader
