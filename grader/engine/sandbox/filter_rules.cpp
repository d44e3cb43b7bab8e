// Lists the system calls that a confined program may make. The build runs this program to generate
// the data of compiled_filters.hpp, since libseccomp takes longer on these rules than four runs do.
#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include <cstdio>
#include <cstdlib>
#include <memory>
#include <sstream>
#include <vector>

#include "engine/sandbox/compiled_filters.hpp"
#include "engine/sandbox/protocol.hpp"

namespace grader::engine::compiled {
namespace {

// These affect only the caller, or files that namespaces or Landlock guard.
constexpr std::string_view kAllowed = R"(
  read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek close close_range
  dup dup2 dup3 pipe pipe2 creat ftruncate sendfile copy_file_range fadvise64 umask
  fstat statfs fstatfs access faccessat faccessat2
  getdents getdents64 getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat
  poll ppoll select pselect6 eventfd eventfd2 timerfd_create timerfd_settime timerfd_gettime
  epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2
  brk munmap mprotect msync mincore membarrier
  futex futex_waitv set_tid_address set_robust_list rseq arch_prctl sched_yield
  rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait sigaltstack
  pause restart_syscall alarm getitimer setitimer nanosleep clock_nanosleep
  timer_create timer_settime timer_gettime timer_getoverrun timer_delete
  clock_gettime clock_getres gettimeofday time times getrusage getrlimit sysinfo uname getrandom
  getpid getppid gettid getpgrp getuid geteuid getgid getegid getresuid getresgid getgroups getcpu
  getpriority sched_getaffinity sched_getparam sched_getscheduler sched_get_priority_max
  sched_get_priority_min execve exit exit_group wait4 waitid)";

// These describe a file without opening it. Namespaces hide the file; Landlock does not.
constexpr std::string_view kMetadata = "stat lstat newfstatat statx readlink readlinkat";

// These reach outside the run, and a program that makes one should be told so.
constexpr std::string_view kDenied = R"(
  ptrace process_vm_readv process_vm_writev pidfd_getfd pidfd_send_signal kcmp perf_event_open bpf
  io_uring_setup userfaultfd memfd_create shmget shmat msgget semget mq_open add_key keyctl
  request_key mount umount2 pivot_root chroot unshare setns setsid setpgid
  chmod fchmod fchmodat chown fchown lchown fchownat utime utimes futimesat utimensat truncate
  setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr
  link linkat symlink symlinkat mknod mknodat inotify_init inotify_init1 fanotify_init
  open_by_handle_at reboot swapon swapoff init_module finit_module delete_module kexec_load
  settimeofday clock_settime sethostname setuid setgid setpriority)";

// These report success but do nothing. No result depends on them, and they could block others.
constexpr std::string_view kIgnored = "fsync fdatasync sync syncfs flock sched_setaffinity";

constexpr std::string_view kSignals = "kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo";

constexpr std::uint32_t kDeny = SCMP_ACT_ERRNO(EPERM);
constexpr std::uint32_t kPretend = SCMP_ACT_ERRNO(0);

scmp_arg_cmp bits(unsigned argument, std::uint64_t mask, std::uint64_t value) {
  return {argument, SCMP_CMP_MASKED_EQ, mask, value};
}
// The kernel reads only the low half of an int argument.
scmp_arg_cmp is(unsigned argument, std::uint32_t value) { return bits(argument, ~0U, value); }

using Code = std::vector<sock_filter>;

void require(bool done, const std::string& step) {
  if (done) return;
  std::fprintf(stderr, "the system-call filter: cannot %s\n", step.c_str());
  std::exit(1);
}

class Rules {
 public:
  explicit Rules(std::uint32_t otherwise) : context_(::seccomp_init(otherwise), ::seccomp_release) {
    require(context_ != nullptr, "start");
    ::seccomp_attr_set(context_.get(), SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_ERRNO(ENOSYS));
    ::seccomp_attr_set(context_.get(), SCMP_FLTATR_CTL_OPTIMIZE, 2);  // a binary search
  }

  void add(std::uint32_t action, std::string_view names,
           const std::vector<scmp_arg_cmp>& conditions = {}) {
    std::istringstream words{std::string(names)};
    for (std::string name; words >> name;) {
      const int number = ::seccomp_syscall_resolve_name(name.c_str());
      if (number < 0) continue;  // not on this architecture
      const int result = ::seccomp_rule_add_array(context_.get(), action, number, conditions.size(),
                                                  conditions.data());
      require(result == 0, "add a rule for " + name);
    }
  }

  Code program() const {
    const Fd file(::memfd_create("filter", 0));
    require(::seccomp_export_bpf(context_.get(), file.get()) == 0, "compile the rules");
    Code code(::lseek(file.get(), 0, SEEK_END) / sizeof(sock_filter));
    const auto size = static_cast<ssize_t>(code.size() * sizeof(sock_filter));
    require(::pread(file.get(), code.data(), size, 0) == size, "read the compiled rules");
    return code;
  }

 private:
  std::unique_ptr<void, void (*)(scmp_filter_ctx)> context_;
};

void add_open_rules(Rules& rules, const char* call, unsigned flags, std::uint32_t denied) {
  // openat2 is not offered at all. Before ABI 3 Landlock lets O_RDONLY | O_TRUNC empty a file.
  constexpr std::uint64_t kMode = O_PATH | O_ACCMODE;
  rules.add(SCMP_ACT_ALLOW, call, {bits(flags, kMode | O_TRUNC, O_RDONLY)});
  rules.add(denied, call, {bits(flags, kMode | O_TRUNC, O_RDONLY | O_TRUNC)});
  rules.add(SCMP_ACT_ALLOW, call, {bits(flags, kMode, O_WRONLY)});
  rules.add(SCMP_ACT_ALLOW, call, {bits(flags, kMode, O_RDWR)});
  // Landlock lets any file be opened with neither read nor write access, and fstat then gives its
  // size.
  rules.add(SCMP_ACT_ERRNO(EACCES), call, {bits(flags, kMode, O_ACCMODE)});
  rules.add(SCMP_ACT_ERRNO(EACCES), call, {bits(flags, O_PATH | O_DIRECTORY, O_PATH)});
  rules.add(SCMP_ACT_ALLOW, call, {bits(flags, O_PATH | O_DIRECTORY, O_PATH | O_DIRECTORY)});
}

void add_file_rules(Rules& rules, std::uint32_t denied) {
  add_open_rules(rules, "open", 1, denied);
  add_open_rules(rules, "openat", 2, denied);
  // Not F_SETOWN, which signals others, nor locks and leases, which block them.
  for (const int command : {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL}) {
    rules.add(SCMP_ACT_ALLOW, "fcntl", {is(1, command)});
  }
  rules.add(denied, "fcntl", {is(1, F_SETOWN)});
  for (const int command : {F_SETLK, F_SETLKW}) rules.add(kPretend, "fcntl", {is(1, command)});
  for (const int request : {TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX}) {
    rules.add(SCMP_ACT_ALLOW, "ioctl", {is(1, request)});
  }
  rules.add(SCMP_ACT_ERRNO(EOPNOTSUPP), "fallocate getxattr lgetxattr fgetxattr");
}

void add_limit_rules(Rules& rules, std::uint32_t denied) {
  // A program may change its own limits, within the hard ones. The limit on core files is an
  // exception: lowering it from 1 to 0 would let a crash reporter start.
  for (std::uint32_t resource = 0; resource < RLIM_NLIMITS; ++resource) {
    const auto action = resource == RLIMIT_CORE ? kPretend : SCMP_ACT_ALLOW;
    rules.add(action, "setrlimit", {is(0, resource)});
    if (action == SCMP_ACT_ALLOW) rules.add(action, "prlimit64", {is(0, 0), is(1, resource)});
  }
  rules.add(SCMP_ACT_ALLOW, "prlimit64", {is(0, 0), is(1, RLIMIT_CORE), {2, SCMP_CMP_EQ, 0, 0}});
  rules.add(kPretend, "prlimit64", {is(0, 0), is(1, RLIMIT_CORE), {2, SCMP_CMP_NE, 0, 0}});
  rules.add(denied, "prlimit64", {{0, SCMP_CMP_NE, 0, 0}});
  for (const int option : {PR_SET_NAME, PR_GET_NAME, PR_GET_DUMPABLE, PR_SET_TIMERSLACK}) {
    rules.add(SCMP_ACT_ALLOW, "prctl", {is(0, option)});
  }
  // MADV_PAGEOUT and similar advice is left out, because it hides memory from our measurement.
  for (const int advice : {MADV_NORMAL, MADV_RANDOM, MADV_SEQUENTIAL, MADV_WILLNEED, MADV_FREE,
                           MADV_HUGEPAGE, MADV_NOHUGEPAGE, MADV_DONTDUMP, MADV_DODUMP}) {
    rules.add(SCMP_ACT_ALLOW, "madvise", {is(2, advice)});
  }
}

// The launcher is asked about shared memory, which can be hidden from the resident size, and about
// requests so large that the kernel may refuse them.
void add_mapping_rules(Rules& rules) {
  constexpr std::uint64_t kKind = MAP_SHARED | MAP_ANONYMOUS;
  rules.add(SCMP_ACT_ALLOW, "mmap", {bits(3, MAP_ANONYMOUS, 0)});
  rules.add(SCMP_ACT_NOTIFY, "mmap", {bits(3, kKind, kKind)});
  rules.add(SCMP_ACT_ALLOW, "mmap",
            {bits(3, kKind, MAP_ANONYMOUS), {1, SCMP_CMP_LE, kTotalMemory, 0}});
  rules.add(SCMP_ACT_NOTIFY, "mmap",
            {bits(3, kKind, MAP_ANONYMOUS), {1, SCMP_CMP_GT, kTotalMemory, 0}});
}

Code inherited_filter(protocol::NotifyLevel referral) {
  const bool asks = referral != protocol::NotifyLevel::None;
  // Unlisted calls such as clone3 seem not to exist, so a newer C library falls back to older ones.
  Rules rules(SCMP_ACT_ERRNO(ENOSYS));
  const auto denied = asks ? SCMP_ACT_NOTIFY : kDeny;
  const auto it_depends = asks ? SCMP_ACT_NOTIFY : SCMP_ACT_ALLOW;
  rules.add(SCMP_ACT_ALLOW, kAllowed);
  rules.add(referral == protocol::NotifyLevel::Metadata ? SCMP_ACT_NOTIFY : SCMP_ACT_ALLOW,
            kMetadata);
  rules.add(denied, kDenied);
  rules.add(kPretend, kIgnored);
  add_file_rules(rules, denied);
  add_limit_rules(rules, denied);
  if (asks) {
    add_mapping_rules(rules);
  } else {
    rules.add(SCMP_ACT_ALLOW, "mmap");
  }
  // The C library tries a local socket for every look-up of a user's name.
  rules.add(kDeny, "socket", {{0, SCMP_CMP_EQ, AF_UNIX, 0}});
  rules.add(denied, "socket", {{0, SCMP_CMP_NE, AF_UNIX, 0}});

  // Java's file library and Rust's compiler need a socket pair. Without bind and connect it is only
  // a pipe.
  constexpr std::uint32_t kSocketKind = 0xf;
  for (const int kind : {SOCK_STREAM, SOCK_SEQPACKET}) {
    rules.add(SCMP_ACT_ALLOW, "socketpair", {is(0, AF_UNIX), bits(1, kSocketKind, kind)});
  }
  rules.add(SCMP_ACT_ALLOW, "recvfrom");
  rules.add(SCMP_ACT_ALLOW, "sendto", {{4, SCMP_CMP_EQ, 0, 0}});  // to no address

  constexpr std::uint64_t kEscapes = CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET |
                                     CLONE_NEWIPC | CLONE_NEWUTS | CLONE_NEWCGROUP | CLONE_PARENT;
  constexpr std::uint64_t kThread = CLONE_THREAD | CLONE_FILES;
  rules.add(SCMP_ACT_ALLOW, "clone", {bits(0, kEscapes | kThread, kThread)});
  rules.add(it_depends, "clone", {bits(0, kEscapes | kThread, 0)});
  rules.add(it_depends, "fork vfork");
  rules.add(it_depends, kSignals);
  // Either can take shared pages out of the resident size and keep their content.
  rules.add(it_depends, "madvise", {is(2, MADV_DONTNEED)});
  rules.add(it_depends, "mremap");
  return rules.program();
}

Code child_filter(bool child_processes) {
  Rules rules(SCMP_ACT_ALLOW);
  rules.add(kDeny, kSignals, {{0, SCMP_CMP_NE, protocol::kOwnPid, 0}});
  if (!child_processes) {
    rules.add(kDeny, "clone", {bits(0, CLONE_THREAD, 0)});
    rules.add(kDeny, "fork vfork");
  }
  return rules.program();
}

void print_filter(const char* name, const Code& code) {
  std::printf("const sock_filter %sCode[] = {\n", name);
  for (const auto& [operation, yes, no, value] : code) {
    std::printf("  {%d, %d, %d, %#xU},\n", operation, yes, no, value);
  }
  std::printf("};\nconst std::span<const sock_filter> %s = %sCode;\n", name, name);
}

void print_names() {
  constexpr int kNumbers = 1024;
  std::puts("const char* syscall_called(int number) {\n  switch (number) {");
  for (int number = 0; number < kNumbers; ++number) {
    char* name = ::seccomp_syscall_resolve_num_arch(SCMP_ARCH_NATIVE, number);
    if (name != nullptr) std::printf("    case %d: return \"%s\";\n", number, name);
    std::free(name);
  }
  std::puts("    default: return nullptr;\n  }\n}");
}

}  // namespace
}  // namespace grader::engine::compiled

int main(int argc, char** argv) {
  using namespace grader::engine::compiled;
  constexpr unsigned kApiWithNotify = 5;
  ::seccomp_api_set(kApiWithNotify);  // the launcher finds out what its kernel really has
  require(argc == 2 && std::freopen(argv[1], "w", stdout) != nullptr, "open the output");
  std::puts(
      "#include \"engine/sandbox/compiled_filters.hpp\"\nnamespace grader::engine::compiled {");
  using enum grader::engine::protocol::NotifyLevel;
  print_filter("kAskingOfMetadata", inherited_filter(Metadata));
  print_filter("kAsking", inherited_filter(Decisions));
  print_filter("kSilent", inherited_filter(None));
  print_filter("kForSingle", child_filter(false));
  print_filter("kForTree", child_filter(true));
  print_names();
  std::puts("}");
  require(std::fclose(stdout) == 0, "write the output");
}
