#include "engine/sandbox/syscall_filter.hpp"

#include <linux/seccomp.h>
#include <sys/random.h>

#include <map>

#include "base/error.hpp"
#include "base/host.hpp"
#include "engine/sandbox/compiled_filters.hpp"

namespace grader::engine {
namespace {

using Code = std::vector<sock_filter>;

std::string bytes_of(std::span<const sock_filter> code) {
  return {reinterpret_cast<const char*>(code.data()), code.size_bytes()};
}

Code with_total_memory(std::span<const sock_filter> program, Bytes total) {
  Code code(program.begin(), program.end());
  for (auto& instruction : code) {
    if (instruction.k == compiled::kTotalMemory >> 32) {
      instruction.k = static_cast<std::uint32_t>(total.count >> 32);
    } else if (instruction.k == static_cast<std::uint32_t>(compiled::kTotalMemory)) {
      instruction.k = static_cast<std::uint32_t>(total.count);
    }
  }
  return code;
}

// Makes every refusal first look for the password in the third or sixth argument. Calls that are
// always allowed never reach that test, so the kernel still skips the filter for them.
Code with_password(Code code, std::uint64_t password) {
  std::map<std::uint32_t, std::size_t> test_for;
  for (std::size_t at = 0, end = code.size(); at < end; ++at) {
    const std::uint32_t action = code[at].k;
    if (code[at].code != (BPF_RET | BPF_K) || action == SECCOMP_RET_ALLOW) continue;
    if (test_for.emplace(action, code.size()).second) {
      for (const std::uint32_t argument : {2, 5}) {
        const std::uint32_t low = offsetof(seccomp_data, args) + argument * sizeof password;
        // One jump for both halves, so that the time taken does not tell when one half is right.
        code.insert(code.end(),
                    {{BPF_LD | BPF_W | BPF_ABS, 0, 0, low},
                     {BPF_ALU | BPF_XOR | BPF_K, 0, 0, static_cast<std::uint32_t>(password)},
                     {BPF_MISC | BPF_TAX, 0, 0, 0},
                     {BPF_LD | BPF_W | BPF_ABS, 0, 0, low + 4},
                     {BPF_ALU | BPF_XOR | BPF_K, 0, 0, static_cast<std::uint32_t>(password >> 32)},
                     {BPF_ALU | BPF_OR | BPF_X, 0, 0, 0},
                     {BPF_JMP | BPF_JEQ | BPF_K, 0, 1, 0},
                     {BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ALLOW}});
      }
      code.push_back({BPF_RET | BPF_K, 0, 0, action});
    }
    code[at] = {BPF_JMP | BPF_JA, 0, 0, static_cast<std::uint32_t>(test_for[action] - at - 1)};
  }
  return code;
}

}  // namespace

protocol::Filters build_filters(protocol::NotifyLevel referral) {
  protocol::Filters filters{.referral = referral};
  const auto rules = referral == protocol::NotifyLevel::Metadata ? compiled::kAskingOfMetadata
                     : filters.asks()                            ? compiled::kAsking
                                                                 : compiled::kSilent;
  if (::getentropy(&filters.password, sizeof filters.password) != 0) {
    throw_errno("get random bytes");
  }
  filters.inherited =
      bytes_of(with_password(with_total_memory(rules, total_memory()), filters.password));
  if (!filters.asks()) {
    filters.for_single = bytes_of(compiled::kForSingle);
    filters.for_tree = bytes_of(compiled::kForTree);
  }
  return filters;
}

std::string syscall_name(int number) {
  const char* name = compiled::syscall_called(number);
  return name != nullptr ? name : "system call " + std::to_string(number);
}

}  // namespace grader::engine
