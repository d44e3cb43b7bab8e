// Declares the seccomp BPF programs that the build generates from filter_rules.cpp.
#pragma once

#include <linux/filter.h>

#include <cstdint>
#include <span>

namespace grader::engine::compiled {

// A placeholder for the host's memory size. A BPF program holds it as two 32-bit halves.
constexpr std::uint64_t kTotalMemory = 0x7ead5e20'7ead5e21;

// For the launcher: one for each protocol::Referral.
extern const std::span<const sock_filter> kAskingOfMetadata, kAsking, kSilent;
// The filter that a child adds to kSilent: if it may not start processes, and if it may.
extern const std::span<const sock_filter> kForSingle, kForTree;

const char* syscall_called(int number);  // null for one that libseccomp did not know

}  // namespace grader::engine::compiled
