// Decides whether a run failed because the host gave it less than its limits promise.
//
// A program can print anything, so its error message is never enough. We also check that the host
// really lacks what the message names.
#pragma once

#include <string>

#include "base/files.hpp"
#include "engine/limits.hpp"
#include "engine/run_stats.hpp"

namespace grader::engine {

// The processes and threads that one worker needs for a compiler or a Java program.
inline constexpr std::size_t kTasksOfAWorker = 32;

// The cause and the remedy, or nothing if the host is not at fault. Call it after any failure, even
// a wrong answer, while the run's files are still in `scratch`.
std::string host_fault(const RunStats& run, const Limits& limits, const fs::path& scratch);
// Throws that as a HostError.
void require_no_host_fault(const RunStats& run, const Limits& limits, const fs::path& scratch);

// Whether the run says that it lacked processes, memory or disk space. This may be untrue.
bool reports_resource_shortage(const RunStats& run);

}  // namespace grader::engine
