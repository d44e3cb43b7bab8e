// Defines the results of stress testing, as plain data.
#pragma once

#include <cstdint>

#include "judge/new_tests.hpp"
#include "judge/results.hpp"

namespace grader::stress {

struct Counterexample {
  std::string input{};
  std::optional<std::string> expected{};  // empty when there is no reference, or it was too slow
  std::string output{};
  judge::TestResult run{};
  judge::FailureDetail detail{};
};

struct SlowInput {
  std::string input{};
  Duration cpu{0};
  bool was_stopped = false;  // at a limit, so it would have taken longer than `cpu`
  std::string input_file{};
};

struct StressResult {
  // The program, its limits and any advice; its verdict is AC when nothing was found.
  judge::SubmissionResult submission{};
  std::uint64_t seed = 0;
  std::size_t cases = 0;
  Duration searched{0};
  std::size_t fixed_tests = 0;  // that were tried after the search
  std::string origin{};         // the fixed test that the counterexample came from, if one
  Bytes first_size{};           // of the failing input before it was shrunk
  std::size_t shrink_runs = 0;
  Duration shrunk{0};
  bool interrupted = false;
  Strings notes{};
  std::optional<Counterexample> counterexample{};
  std::optional<SlowInput> slowest{};
  std::optional<judge::SavedTest> saved{};
  std::string command{};  // the command that repeats this search
};

}  // namespace grader::stress
