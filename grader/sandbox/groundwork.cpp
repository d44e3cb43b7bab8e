#include "sandbox/groundwork.hpp"

#include "sandbox/placement.hpp"

namespace grader {

Groundwork::Groundwork(Isolation isolation) {
  const std::lock_guard lock(placing_);
  thread_ = std::thread([this, isolation, maker = ::gettid()] {
    const std::lock_guard placed(placing_);
    note_set_aside(maker);
    try {
      proven_ = prove_sandbox(isolation, folder_.emplace().path());
    } catch (...) {
      failure_ = std::current_exception();
    }
  });
  set_aside(thread_);
}

Groundwork::~Groundwork() {
  if (thread_.joinable()) thread_.join();
}

void Groundwork::wait() {
  if (thread_.joinable()) thread_.join();
  if (failure_) std::rethrow_exception(failure_);
}

}  // namespace grader
