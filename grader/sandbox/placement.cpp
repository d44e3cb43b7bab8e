#include "sandbox/placement.hpp"

#include <pthread.h>
#include <sched.h>

#include <utility>

namespace grader {
namespace {

thread_local pid_t set_aside_by = 0;

}  // namespace

void set_aside(std::thread& thread) {
  cpu_set_t others{};
  const int own = ::sched_getcpu();
  if (own < 0 || ::sched_getaffinity(0, sizeof others, &others) != 0) return;
  CPU_CLR(own, &others);
  ::pthread_setaffinity_np(thread.native_handle(), sizeof others, &others);
}

void note_set_aside(pid_t maker) { set_aside_by = maker; }

void end_placement(pid_t child) {
  const pid_t maker = std::exchange(set_aside_by, 0);
  cpu_set_t all{};
  if (maker == 0 || ::sched_getaffinity(maker, sizeof all, &all) != 0) return;
  ::sched_setaffinity(child, sizeof all, &all);
  ::sched_setaffinity(0, sizeof all, &all);
}

}  // namespace grader
