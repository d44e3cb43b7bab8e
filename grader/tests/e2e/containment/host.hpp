// What this host offers, found out without the grader, and ways to make it seem to offer less.
#pragma once

#include "base/files.hpp"

namespace grader::e2e {

constexpr uid_t kNobody = 65534;

int landlock_version();  // 0 without Landlock
bool has_namespaces(bool as_nobody);

// These are for a child before exec, which they end with status 125 on failure.
void become_nobody();
void refuse_call(long number, int error);
void refuse_seccomp_listeners();
// Needs Landlock ABI 2.
void refuse_writes_outside(const std::vector<fs::path>& folders);

}  // namespace grader::e2e
