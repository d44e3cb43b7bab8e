// Holds what the sandbox measured in one run. The verdict is decided elsewhere.
#pragma once

#include <cstdint>
#include <string>

#include "base/units.hpp"

namespace grader::engine {

// Why the sandbox ended a run, if it did.
enum class Stop : std::uint8_t {
  None,
  Cpu,
  Wall,
  Starved,  // the machine gave it too little processor time to judge it
  Memory,
  Output,
  Scratch,
  Threads,
  ForbiddenCall,
  Cancelled,
};

struct RunStats {
  Stop stop = Stop::None;
  int exit_code = 0;
  int signal = 0;
  Duration cpu{0};
  Duration wall{0};
  Duration idle{0};  // when no thread ran or wanted to; sampled
  Bytes peak_memory{};
  Bytes output_size{};
  // The largest allocation that the kernel could not grant, the executable's own included.
  Bytes refused_memory{};
  std::string refused_call{};  // the system call that stopped it, or the first that was denied
  std::string errors{};        // the head and tail of stderr

  bool succeeded() const { return stop == Stop::None && signal == 0 && exit_code == 0; }
};

}  // namespace grader::engine
