// Fills in the filters from filter_rules.cpp with the values for this host and this command.
#pragma once

#include <string>

#include "engine/sandbox/protocol.hpp"

namespace grader::engine {

// Where calls are referred to the launcher, one filter serves every run. Otherwise each child adds
// a second filter.
protocol::Filters build_filters(protocol::NotifyLevel referral);

std::string syscall_name(int number);

}  // namespace grader::engine
