#include "engine/sandbox/launcher/spawn.hpp"

#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>

namespace grader::engine::launcher {
namespace {

constexpr rlim_t kOpenFiles = 256;

// The child runs in the launcher's memory until exec, and writes its results here.
struct Plan {
  const protocol::Start& request;
  std::span<const int> descriptors;
  const Confinement& confinement;
  const View& view;
  std::vector<const char*> arguments, environment;
  Spawned spawned{};
  const char* failed_step = nullptr;
  int error = 0;
};

std::vector<const char*> pointers_to(const std::vector<std::string>& strings) {
  std::vector<const char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const auto& text : strings) pointers.push_back(text.c_str());
  pointers.push_back(nullptr);
  return pointers;
}

// Within the hard limit that we inherited.
bool set_limit(__rlimit_resource resource, rlim_t value) {
  rlimit limit{};
  ::getrlimit(resource, &limit);
  limit.rlim_cur = limit.rlim_max = std::min(value, limit.rlim_max);
  return ::setrlimit(resource, &limit) == 0;
}

// Only the soft limit: solutions often ask for an unlimited stack, in Python with a call that
// throws when refused, and the memory limit bounds the stack anyway.
bool set_stack(Bytes size) {
  rlimit limit{};
  ::getrlimit(RLIMIT_STACK, &limit);
  limit.rlim_cur = std::min<rlim_t>(size.count, limit.rlim_max);
  return ::setrlimit(RLIMIT_STACK, &limit) == 0;
}

bool set_limits(const protocol::Start& request) {
  const auto& limits = request.limits;
  // This CPU limit is only a last resort, so it is set high. It counts clock ticks, which on a busy
  // machine run well ahead of the true time, and its kill would look like a crash.
  const auto seconds = static_cast<rlim_t>(in_seconds(4 * limits.cpu)) + 5;
  return set_stack(request.stack) && set_limit(RLIMIT_NOFILE, kOpenFiles) &&
         set_limit(RLIMIT_FSIZE, std::max(limits.output, limits.scratch).count + 1) &&
         (request.policy.long_lived || set_limit(RLIMIT_CPU, seconds));
}

const char* become_program(Plan& plan) {
  const auto privileged = plan.confinement.privileged();
  if (privileged(SYS_setpgid, 0, 0) != 0) return "make a process group for ";
  for (std::size_t number = 0; number < plan.descriptors.size(); ++number) {
    if (::dup2(plan.descriptors[number], static_cast<int>(number)) < 0) return "pass files to ";
  }
  if (const char* step = plan.confinement.confine_child(plan.view, plan.request.policy)) {
    return step;
  }
  if (!set_limits(plan.request)) return "set limits for ";
  privileged(SYS_prctl, PR_SET_PDEATHSIG, SIGKILL);
  sigset_t none;
  ::sigemptyset(&none);
  ::sigprocmask(SIG_SETMASK, &none, nullptr);
  plan.spawned.setup_cpu = read_clock(CLOCK_THREAD_CPUTIME_ID);
  plan.spawned.start = Clock::now();
  // While a program is being loaded, /proc/PID/syscall shows all six arguments of this call. The
  // unused ones are cleared, since the password may still be in their registers.
  ::syscall(SYS_execve, plan.request.executable.c_str(), plan.arguments.data(),
            plan.environment.data(), 0L, 0L, 0L);
  return "execute ";
}

int child_main(void* argument) {
  auto& plan = *static_cast<Plan*>(argument);
  plan.failed_step = become_program(plan);
  plan.error = errno;
  ::_exit(127);
}

}  // namespace

Spawned spawn(const protocol::Start& request, std::span<const int> descriptors,
              const Confinement& confinement, const View& view) {
  Plan plan{request,
            descriptors,
            confinement,
            view,
            pointers_to(request.arguments),
            pointers_to(request.policy.environment)};
  alignas(16) std::array<char, 64 << 10> stack;
  // The password goes where a thread's id would be stored, the third argument of the call.
  const pid_t pid =
      ::clone(child_main, stack.data() + stack.size(), CLONE_VM | CLONE_VFORK | SIGCHLD, &plan,
              reinterpret_cast<pid_t*>(confinement.privileged().password));
  check(pid, "start a process for ", request.executable);
  if (plan.failed_step != nullptr) {
    ::waitpid(pid, nullptr, 0);
    throw Failure{plan.failed_step + request.executable, plan.error};
  }
  plan.spawned.pid = pid;
  return plan.spawned;
}

Duration read_clock(clockid_t clock) {
  timespec time{};
  ::clock_gettime(clock, &time);
  return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec / 1000);
}

}  // namespace grader::engine::launcher
