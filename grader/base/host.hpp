// What this process may use of the machine.
#pragma once

#include <cstddef>

#include "base/files.hpp"

namespace grader {

// By its affinity and its control group's CPU quota; at least 1.
std::size_t usable_cores();
// What can be had without swapping, within its control group's limit.
Bytes available_memory();
// RAM and swap: by default the kernel refuses any single allocation larger than this.
Bytes total_memory();
std::string host_name();
// The folder that holds the running executable.
fs::path executable_folder();

}  // namespace grader
