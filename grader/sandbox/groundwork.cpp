#include "sandbox/groundwork.hpp"

#include <pthread.h>

namespace grader {

namespace {

// The kernel often queues a new thread behind its maker for milliseconds, beside an idle processor.
// This moves it once, and leaves it free to go anywhere.
void move_to_another_processor(std::thread& thread) {
  cpu_set_t allowed{};
  const int own = ::sched_getcpu();
  if (own < 0 || ::sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
  cpu_set_t others = allowed;
  CPU_CLR(own, &others);
  if (::pthread_setaffinity_np(thread.native_handle(), sizeof others, &others) != 0) return;
  ::pthread_setaffinity_np(thread.native_handle(), sizeof allowed, &allowed);
}

}  // namespace

Groundwork::Groundwork(Isolation isolation) {
  const std::lock_guard lock(placing_);
  thread_ = std::thread([this, isolation] {
    const std::lock_guard placed(placing_);  // or the launcher might inherit too few processors
    try {
      proven_ = prove_sandbox(isolation, folder_.emplace().path());
    } catch (...) {
      failure_ = std::current_exception();
    }
  });
  move_to_another_processor(thread_);
}

Groundwork::~Groundwork() {
  if (thread_.joinable()) thread_.join();
}

void Groundwork::wait() {
  if (thread_.joinable()) thread_.join();
  if (failure_) std::rethrow_exception(failure_);
}

}  // namespace grader
