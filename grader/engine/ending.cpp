#include "engine/ending.hpp"

#include <fmt/format.h>

#include <csignal>
#include <cstring>

namespace grader::engine {
namespace {

std::string describe_signal(int signal) {
  switch (signal) {
    case SIGSEGV:
      return "SIGSEGV (invalid memory access: an index out of range, a null pointer or a stack "
             "overflow)";
    case SIGFPE:
      return "SIGFPE (arithmetic error: usually an integer division or remainder by zero)";
    case SIGABRT:
      return "SIGABRT (aborted: a failed assertion, an uncaught exception or a damaged heap)";
    case SIGBUS:
      return "SIGBUS (invalid memory access)";
    case SIGILL:
      return "SIGILL (illegal instruction: often a function that ends without returning its value)";
    case SIGTRAP:
      return "SIGTRAP (a trap: often a function that ends without returning its value)";
    default:
      const char* name = ::sigabbrev_np(signal);
      if (name == nullptr) return fmt::format("signal {}", signal);
      return fmt::format("SIG{} ({})", name, ::sigdescr_np(signal));
  }
}

}  // namespace

std::string describe_ending(const RunStats& run, const Limits& limits) {
  if (run.stop == Stop::Memory || run.peak_memory > limits.memory) {
    return fmt::format("used more than {} of memory", to_string(limits.memory));
  }
  if (run.stop == Stop::Output)
    return fmt::format("printed more than {}", to_string(limits.output));
  if (run.stop == Stop::Scratch) {
    return fmt::format("wrote more than {} to files, or too many files", to_string(limits.scratch));
  }
  if (run.stop == Stop::Cpu || run.cpu > limits.cpu) {
    return fmt::format("used more than {} of CPU time", to_string(limits.cpu));
  }
  if (run.stop == Stop::Wall) {
    return fmt::format(
        "idle (sleeping or blocked) until the wall limit of {}, with only {} of CPU "
        "time",
        to_string(limits.wall()), to_string(run.cpu));
  }
  if (run.stop == Stop::Starved) return "the machine was too busy to run it; try again later";
  if (run.stop == Stop::Threads) return "started too many threads or processes";
  if (run.stop == Stop::ForbiddenCall) {
    return fmt::format("kept making the forbidden system call {}", run.refused_call);
  }
  if (run.stop == Stop::Cancelled) return "cancelled";
  return run.signal != 0 ? describe_signal(run.signal)
                         : fmt::format("exit status {}", run.exit_code);
}

}  // namespace grader::engine
