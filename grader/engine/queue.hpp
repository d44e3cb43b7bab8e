// The one queue in which every run of every job waits for a processor and for memory.
#pragma once

#include <condition_variable>
#include <mutex>
#include <set>
#include <stop_token>

#include "base/units.hpp"

namespace grader::engine {

// A background run starts only when no foreground run is waiting.
enum class Priority { Foreground, Background };

// Thrown in a job whose stop token has been set, to unwind it.
struct JobCancelled : std::exception {
  const char* what() const noexcept override { return "cancelled"; }
};

// Runs start in order of priority, and then of arrival. A job has only as many runs waiting as it
// has threads, so jobs take turns however long each is. Safe to share between threads.
class Queue {
 public:
  struct Request {
    Bytes memory{};
    Priority priority = Priority::Foreground;
    bool is_exclusive = false;  // nothing may run beside it, since its time is being measured
  };

  // Permission for one run. A thread must not wait for a turn while it holds one.
  class Turn {
   public:
    // Waits. Throws JobCancelled as soon as `stop` is set.
    Turn(Queue& queue, const Request& request, const std::stop_token& stop);
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn();

    // Whether another turn has overlapped this one so far.
    bool was_concurrent() const;

   private:
    Queue& queue_;
    Bytes memory_;
    std::size_t number_ = 0;
    bool joined_others_ = false;
  };

  // At most `width` runs at once, and no more than fit in `memory`. One run always fits.
  Queue(std::size_t width, Bytes memory) : width_(width), memory_(memory) {}

  // How many runs that each need `memory` can be under way at once.
  std::size_t width(Bytes memory) const;
  std::size_t waiting() const;

 private:
  bool has_room_for(const Request& request) const;

  const std::size_t width_;
  const Bytes memory_;
  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  std::set<std::pair<Priority, std::size_t>> waiting_;  // with their order of arrival
  std::size_t arrived_ = 0, started_ = 0, running_ = 0;
  Bytes reserved_;
  bool is_held_exclusively_ = false;
};

}  // namespace grader::engine
