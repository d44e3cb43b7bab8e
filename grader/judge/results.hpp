// Defines the results of judging, as plain data. Messages and hints are printable.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/excerpt.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/verdict.hpp"
#include "engine/limits.hpp"
#include "problem/summary.hpp"

namespace grader::judge {

// A test's arguments, or one of its files.
struct GivenPart {
  std::string heading{};
  Excerpt text{};
};

// What a person needs to see of a run that failed.
struct FailureDetail {
  Excerpt input{}, expected{}, output{}, errors{};
  std::string input_file{};  // where the whole input is, if in a file
  Strings hints{};
  bool has_answer = true;    // false where a checker or an interactor judges without one
  bool is_dialogue = false;  // `output` is the end of the exchange with the interactor
  std::vector<GivenPart> given{};
};

struct TestResult {
  std::string name{};
  std::string group{};
  Verdict verdict = Verdict::Accepted;
  Duration cpu{0}, wall{0};
  Bytes memory{};
  std::string message{};
  bool ran = true;  // false if the program was given up on, after timing out everywhere
  // From a checker or an interactor: the part of the test's worth that was earned, from 0 to 1, or,
  // in a package, the test's score itself.
  std::optional<double> share{}, points{};

  double earned_share() const { return share.value_or(verdict == Verdict::Accepted ? 1 : 0); }
};

struct GroupResult {
  std::string name;
  double points = 0, max_points = 0;
  std::size_t passed = 0, total = 0;
};

struct SubmissionResult {
  std::string file{}, problem{}, language{};
  Verdict verdict = Verdict::Accepted;
  double score = 0;                // 0 to 100
  std::optional<double> points{};  // where the problem's points do not add up to 100
  std::string message{};
  engine::Limits limits{};  // with the language's allowance
  std::size_t test_count = 0;
  std::vector<TestResult> tests{};  // those that ran, in the problem's order
  std::vector<GroupResult> groups{};
  std::optional<FailureDetail> failure{};  // of the first failing test
  Strings hints{};
  std::string explanation{};
  Strings build_notes{};  // unlike hints, these never depend on a test

  Strings hints_and_notes() const {
    Strings all = hints;
    all.insert(all.end(), build_notes.begin(), build_notes.end());
    return all;
  }

  const TestResult* first_failure() const {
    for (const auto& test : tests) {
      if (test.verdict != Verdict::Accepted) return &test;
    }
    return nullptr;
  }
};

struct SingleRunResult {
  SubmissionResult submission{};  // with one test, if it compiled
  Contents output{};
  std::optional<Contents> expected{};
  std::string errors{};  // their start and end
  Contents whole_errors{};
  bool is_judged_by_program = false;  // by a checker or an interactor

  std::optional<std::string_view> answer() const {
    return expected ? std::optional(expected->view()) : std::nullopt;
  }
};

struct WrittenTest {
  std::string name, group;
  bool is_public = false;
  std::string input, answer;  // the files
};

}  // namespace grader::judge
