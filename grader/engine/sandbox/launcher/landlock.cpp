#include "engine/sandbox/launcher/landlock.hpp"

#include <linux/landlock.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <climits>

namespace grader::engine::launcher {
namespace {

// Constants newer than ABI 1 are defined here, since installed headers may lag behind the kernel.
constexpr std::uint64_t kRefer = 1 << 13;        // ABI 2
constexpr std::uint64_t kTruncate = 1 << 14;     // ABI 3
constexpr std::uint64_t kTcp = 0b11;             // ABI 4: bind and connect
constexpr std::uint64_t kIoctlDevice = 1 << 15;  // ABI 5
constexpr std::uint64_t kScopes = 0b11;          // ABI 6: abstract sockets and signals

struct RulesetAttributes {
  std::uint64_t files, network, scopes;
};

constexpr std::uint64_t kRead = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
constexpr std::uint64_t kWrite = LANDLOCK_ACCESS_FS_WRITE_FILE | kTruncate;
constexpr std::uint64_t kManage = LANDLOCK_ACCESS_FS_MAKE_REG | LANDLOCK_ACCESS_FS_MAKE_DIR |
                                  LANDLOCK_ACCESS_FS_REMOVE_FILE | LANDLOCK_ACCESS_FS_REMOVE_DIR |
                                  kRefer;
constexpr std::uint64_t kOfFiles =
    LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | kWrite;

std::uint64_t handled_access(int abi) {
  return (kRefer - 1) | (abi >= 2 ? kRefer : 0) | (abi >= 3 ? kTruncate : 0) |
         (abi >= 5 ? kIoctlDevice : 0);
}

}  // namespace

int landlock_abi(int newest) {
  const auto abi = ::syscall(SYS_landlock_create_ruleset, 0L, 0L, LANDLOCK_CREATE_RULESET_VERSION);
  return std::min(static_cast<int>(check(abi, "use Landlock")), newest);
}

Landlock::Landlock(int abi, const protocol::Policy& policy, bool own_proc, Privileged privileged)
    : abi_(abi), privileged_(privileged) {
  for (const auto& path : policy.readable) allow(path.c_str(), kRead | LANDLOCK_ACCESS_FS_EXECUTE);
  allow(policy.scratch.c_str(), kRead | kWrite | kManage | LANDLOCK_ACCESS_FS_EXECUTE);
  allow("/dev/null", kRead | kWrite);
  allow("/dev/random", kRead);
  allow("/dev/urandom", kRead);
  if (!own_proc) return;
  allow("/proc", kRead);
  shared_ruleset_ = make_ruleset();
  check(shared_ruleset_.get(), "make a Landlock ruleset");
  rules_.clear();
}

void Landlock::allow(const char* path, std::uint64_t access) {
  Fd opened = privileged_.open_path(path);
  if (!opened && (errno == ENOENT || errno == ENOTDIR || errno == EACCES)) return;
  struct stat status {};
  check(opened.get(), "open ", path);
  check(privileged_.stat(opened.get(), "", status) ? 0 : -1, "examine ", path);
  std::array<char, PATH_MAX> real;
  const auto link = "/proc/self/fd/" + std::to_string(opened.get());
  real_paths_.emplace_back(privileged_.read_link(AT_FDCWD, link.c_str(), real));
  rules_.push_back({std::move(opened), S_ISDIR(status.st_mode) ? access : access & kOfFiles});
}

bool Landlock::add_rule(const Fd& ruleset, const Fd& path, std::uint64_t access) const {
  const landlock_path_beneath_attr rule{access & handled_access(abi_), path.get()};
  return privileged_(SYS_landlock_add_rule, ruleset.get(), LANDLOCK_RULE_PATH_BENEATH, &rule) == 0;
}

Fd Landlock::make_ruleset() const {
  const RulesetAttributes handled{handled_access(abi_), abi_ >= 4 ? kTcp : 0,
                                  abi_ >= 6 ? kScopes : 0};
  Fd ruleset(static_cast<int>(privileged_(SYS_landlock_create_ruleset, &handled, sizeof handled)));
  for (const auto& rule : rules_) {
    if (!ruleset || !add_rule(ruleset, rule.path, rule.access)) return {};
  }
  return ruleset;
}

bool Landlock::restrict_self() const {
  if (shared_ruleset_) return privileged_(SYS_landlock_restrict_self, shared_ruleset_.get()) == 0;
  // A rule for /proc/self binds to one process, so each child needs a ruleset of its own.
  const Fd ruleset = make_ruleset();
  const Fd self = privileged_.open_path("/proc/self");
  return ruleset && add_rule(ruleset, self, kRead) &&
         privileged_(SYS_landlock_restrict_self, ruleset.get()) == 0;
}

}  // namespace grader::engine::launcher
