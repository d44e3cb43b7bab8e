// Ctrl-C, SIGTERM and SIGHUP as an exception, so that the stack unwinds and cleans up.
#pragma once

#include <exception>
#include <optional>

#include "base/units.hpp"

namespace grader {

struct Interrupted : std::exception {
  const char* what() const noexcept override { return "interrupted"; }
};

// Installs the handlers and ignores SIGPIPE. A second signal ends the process at once.
void catch_interrupts();
// The signal that arrived, or 0.
int interrupting_signal();
void throw_if_interrupted();

// Waits until `descriptor` can be read; false after `timeout`. Throws Interrupted.
bool wait_readable(int descriptor, std::optional<Duration> timeout = std::nullopt);

}  // namespace grader
