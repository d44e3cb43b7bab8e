#include "tests/e2e/containment/host.hpp"

#include <fcntl.h>
#include <grp.h>
#include <linux/filter.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>

namespace grader::e2e {
namespace {

void require(bool success) {
  if (!success) ::_exit(125);
}

template <typename Work>
bool succeeds_in_child(Work work) {
  const pid_t child = ::fork();
  if (child == 0) {
    work();
    ::_exit(0);
  }
  int status = -1;
  return child > 0 && ::waitpid(child, &status, 0) == child && status == 0;
}

void write_setting(const char* path, const std::string& value) {
  require(::write(Fd(::open(path, O_WRONLY | O_CLOEXEC)).get(), value.data(), value.size()) > 0);
}

// Refuses the call when its second argument has all of `flags`.
void refuse_call_with(long number, std::uint32_t flags, int error) {
  std::array<sock_filter, 7> code{
      {{BPF_LD | BPF_W | BPF_ABS, 0, 0, offsetof(seccomp_data, nr)},
       {BPF_JMP | BPF_JEQ | BPF_K, 0, 4, static_cast<std::uint32_t>(number)},
       {BPF_LD | BPF_W | BPF_ABS, 0, 0, offsetof(seccomp_data, args[1])},
       {BPF_ALU | BPF_AND | BPF_K, 0, 0, flags},
       {BPF_JMP | BPF_JEQ | BPF_K, 0, 1, flags},
       {BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ERRNO | error},
       {BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ALLOW}}};
  const sock_fprog filter{code.size(), code.data()};
  require(::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
          ::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0);
}

}  // namespace

int landlock_version() {
  const auto abi = ::syscall(SYS_landlock_create_ruleset, 0L, 0L, LANDLOCK_CREATE_RULESET_VERSION);
  return static_cast<int>(std::max(abi, 0L));
}

bool has_namespaces(bool as_nobody) {
  return succeeds_in_child([&] {
    if (as_nobody) become_nobody();
    ::prctl(PR_SET_DUMPABLE, 1);  // or /proc/self stays root's
    const auto user = std::to_string(::geteuid());
    require(::unshare(CLONE_NEWUSER) == 0);
    write_setting("/proc/self/setgroups", "deny");
    write_setting("/proc/self/uid_map", "1 " + user + " 1");
    require(::unshare(CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET) == 0);
    require(succeeds_in_child([] {
      require(::mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr) == 0 &&
              ::mount("proc", "/proc", "proc", MS_NOSUID | MS_NODEV | MS_NOEXEC, nullptr) == 0);
    }));
  });
}

void become_nobody() {
  require(::setgroups(0, nullptr) == 0 && ::setgid(kNobody) == 0 && ::setuid(kNobody) == 0);
}

void refuse_call(long number, int error) { refuse_call_with(number, 0, error); }

void refuse_seccomp_listeners() {
  refuse_call_with(SYS_seccomp, SECCOMP_FILTER_FLAG_NEW_LISTENER, EINVAL);
}

void refuse_writes_outside(const std::vector<fs::path>& folders) {
  // Moving a file between folders is refused by any ruleset that does not grant it.
  constexpr std::uint64_t kRefer = 1 << 13;
  const std::uint64_t access = LANDLOCK_ACCESS_FS_WRITE_FILE | kRefer;
  const Fd rules(
      static_cast<int>(::syscall(SYS_landlock_create_ruleset, &access, sizeof access, 0)));
  for (const auto& folder : folders) {
    const Fd opened(::open(folder.c_str(), O_PATH | O_CLOEXEC));
    const landlock_path_beneath_attr rule{access, opened.get()};
    require(::syscall(SYS_landlock_add_rule, rules.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0) ==
            0);
  }
  require(::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
          ::syscall(SYS_landlock_restrict_self, rules.get(), 0) == 0);
}

}  // namespace grader::e2e
