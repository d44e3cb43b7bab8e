#include "judge/decision.hpp"

#include <gtest/gtest.h>

#include <csignal>

namespace grader::judge {
namespace {

using namespace std::chrono_literals;

constexpr engine::Limits kLimits{.cpu = 1s, .memory = mebibytes(64)};

Verdict verdict_of(const engine::RunStats& run) {
  return run_failure(run, kLimits, engine::Language()).value_or(Decision()).verdict;
}

TEST(Decision, UsingExactlyTheLimitsIsAllowed) {
  EXPECT_EQ(verdict_of({.cpu = 1s, .peak_memory = mebibytes(64)}), Verdict::Accepted);
  EXPECT_EQ(verdict_of({.cpu = 1s + 1us}), Verdict::TimeLimit);
  EXPECT_EQ(verdict_of({.peak_memory = mebibytes(64) + Bytes{1}}), Verdict::MemoryLimit);
}

TEST(Decision, MemoryOutranksOutputThenTimeThenACrash) {
  engine::RunStats run{
      .stop = engine::Stop::Output, .signal = SIGKILL, .cpu = 2s, .peak_memory = gibibytes(1)};
  EXPECT_EQ(verdict_of(run), Verdict::MemoryLimit);
  run.peak_memory = {};
  EXPECT_EQ(verdict_of(run), Verdict::OutputLimit);
  run.stop = engine::Stop::None;
  EXPECT_EQ(verdict_of(run), Verdict::TimeLimit);
  run.cpu = {};
  EXPECT_EQ(verdict_of(run), Verdict::RuntimeError);
}

TEST(Decision, ARefusedAllocationThatTheProgramSurvivesIsNoFailure) {
  EXPECT_EQ(verdict_of({.refused_memory = gibibytes(99)}), Verdict::Accepted);
  EXPECT_EQ(verdict_of({.exit_code = 1, .refused_memory = gibibytes(99)}), Verdict::RuntimeError);
  EXPECT_EQ(verdict_of({.signal = SIGSEGV, .refused_memory = gibibytes(99)}), Verdict::MemoryLimit);
}

TEST(Decision, AProgramThatNeverGotAProcessorIsNotBlamed) {
  EXPECT_EQ(verdict_of({.stop = engine::Stop::Starved, .signal = SIGKILL}), Verdict::JudgeError);
}

TEST(Decision, OnlyTimeThatIsInDoubtIsMeasuredAgain) {
  const engine::RunStats spinning{.stop = engine::Stop::Cpu, .cpu = 1050ms, .wall = 1060ms};
  EXPECT_FALSE(needs_rerun(spinning, kLimits, false));
  EXPECT_TRUE(needs_rerun(spinning, kLimits, true));
  EXPECT_TRUE(needs_rerun({.stop = engine::Stop::Cpu, .cpu = 1050ms, .wall = 3s}, kLimits, false));
  EXPECT_TRUE(needs_rerun({.cpu = 1010ms, .wall = 1010ms}, kLimits, false));
  EXPECT_FALSE(needs_rerun({.cpu = 990ms, .wall = 9s}, kLimits, true));
  EXPECT_FALSE(
      needs_rerun({.stop = engine::Stop::Wall, .wall = 2600ms, .idle = 2500ms}, kLimits, true));
  EXPECT_TRUE(
      needs_rerun({.stop = engine::Stop::Wall, .wall = 6s, .idle = 2500ms}, kLimits, false));
}

}  // namespace
}  // namespace grader::judge
