// The filters of filter_rules.cpp, completed for this host and this command.
#pragma once

#include <string>

#include "sandbox/protocol.hpp"

namespace grader {

// With `asks`, one filter serves every run: calls whose answer depends on the caller, and denied
// calls worth naming, are referred to the launcher. Without, each child adds a second filter.
protocol::Filters build_filters(bool asks);

std::string syscall_name(int number);

}  // namespace grader
