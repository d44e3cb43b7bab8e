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
// How many more processes and threads can be started, by the user's hard limit and the control
// group's. Exact only below `enough`.
std::size_t spare_tasks(std::size_t enough);
// How many processes the kernel has killed for want of memory, since it started.
std::size_t out_of_memory_kills();

std::string host_name();
// Our folder within the one that an XDG variable names, or else within `usual` in the home folder.
// Empty if there is neither.
fs::path user_folder(const char* variable, const char* usual);

// The folder that holds the running executable.
fs::path executable_folder();

}  // namespace grader
