#include "engine/ending.hpp"

#include <csignal>

#include "base/testing.hpp"

namespace grader::engine {
namespace {

TEST(Ending, ALimitIsNamedRatherThanTheSignalThatEnforcedIt) {
  const Limits limits;
  EXPECT_EQ(describe_ending({.stop = Stop::Cpu, .signal = SIGKILL}, limits),
            "used more than 2 s of CPU time");
  EXPECT_EQ(describe_ending({.signal = SIGSEGV, .peak_memory = gibibytes(1)}, limits),
            "used more than 256 MiB of memory");
  EXPECT_THAT(describe_ending({.stop = Stop::Wall, .signal = SIGKILL}, limits), StartsWith("idle"));
}

TEST(Ending, EverySignalAndStatusHasWords) {
  EXPECT_THAT(describe_ending({.signal = SIGFPE}, {}), HasSubstr("division"));
  EXPECT_THAT(describe_ending({.signal = SIGUSR1}, {}), StartsWith("SIGUSR1 ("));
  EXPECT_EQ(describe_ending({.signal = 40}, {}), "signal 40");
  EXPECT_EQ(describe_ending({.exit_code = 3}, {}), "exit status 3");
}

}  // namespace
}  // namespace grader::engine
