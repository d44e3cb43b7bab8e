// The one worker pool. Work comes in batches: a task never waits for another, and between
// batches the caller has the machine to itself.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace grader::engine {

class Pool {
 public:
  // `worker` is below size(), and no two running tasks share one.
  using Task = std::function<void(std::size_t index, std::size_t worker)>;

  explicit Pool(std::size_t size) : size_(size) {}
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  ~Pool();

  std::size_t size() const { return size_; }

  // Runs the task for each index below `count`, started in order, on at most `width` workers, of
  // which the caller is worker 0. After an exception no further index starts; that of the lowest
  // index is rethrown once the running ones end.
  void for_each(std::size_t count, std::size_t width, const Task& task);

 private:
  void serve(std::size_t worker);
  void drain(std::unique_lock<std::mutex>& lock, std::size_t worker);

  std::size_t size_;
  std::vector<std::thread> threads_;  // started when first needed
  std::mutex mutex_;
  std::condition_variable changed_;
  const Task* task_ = nullptr;
  std::size_t next_ = 0, count_ = 0, width_ = 0, running_ = 0, failed_index_ = 0;
  std::exception_ptr failure_;
  bool closing_ = false;
};

}  // namespace grader::engine
