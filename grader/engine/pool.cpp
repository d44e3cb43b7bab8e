#include "engine/pool.hpp"

#include <algorithm>
#include <utility>

namespace grader::engine {

Pool::~Pool() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  changed_.notify_all();
  for (auto& thread : threads_) thread.join();
}

void Pool::for_each(std::size_t count, std::size_t width, const Task& task) {
  std::unique_lock lock(mutex_);
  width_ = std::min({width, size_, count});
  while (threads_.size() + 1 < width_) {
    threads_.emplace_back([this, worker = threads_.size() + 1] { serve(worker); });
  }
  task_ = &task;
  next_ = 0;
  count_ = count;
  if (width_ > 1) changed_.notify_all();
  drain(lock, 0);
  changed_.wait(lock, [this] { return running_ == 0; });
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Pool::serve(std::size_t worker) {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return closing_ || (next_ < count_ && worker < width_); });
    if (closing_) return;
    drain(lock, worker);
    changed_.notify_all();
  }
}

void Pool::drain(std::unique_lock<std::mutex>& lock, std::size_t worker) {
  while (next_ < count_) {
    const std::size_t index = next_++;
    ++running_;
    lock.unlock();
    std::exception_ptr failure;
    try {
      (*task_)(index, worker);
    } catch (...) {
      failure = std::current_exception();
    }
    lock.lock();
    --running_;
    if (failure && (!failure_ || index < failed_index_)) {
      failure_ = failure;
      failed_index_ = index;
      count_ = 0;
    }
  }
}

}  // namespace grader::engine
