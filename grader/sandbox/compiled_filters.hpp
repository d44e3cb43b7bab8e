// The BPF programs that the build makes of filter_rules.cpp.
#pragma once

#include <linux/filter.h>

#include <cstdint>
#include <span>

namespace grader::compiled {

// Stands for the host's memory. A program holds its two halves apart.
constexpr std::uint64_t kTotalMemory = 0x7ead5e20'7ead5e21;

// For the launcher: one for each protocol::Referral.
extern const std::span<const sock_filter> kAskingOfMetadata, kAsking, kSilent;
// What a child adds to kSilent, without and with leave to start processes.
extern const std::span<const sock_filter> kForSingle, kForTree;

const char* syscall_called(int number);  // null for one that libseccomp did not know

}  // namespace grader::compiled
