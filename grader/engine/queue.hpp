// The one queue in which every run of every job waits for a processor and for memory.
#pragma once

#include <condition_variable>
#include <map>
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
  // For jobs of people who must not delay each other. Taking turns is not enough for that, since
  // one run may last a thousand times as long as another. So among runs that have a Share, a job's
  // first goes before another's second, and a job that has run for long goes last. Between two runs
  // of a foreground job, its place is kept free for a moment.
  class Share {
   public:
    Share(Queue& queue, Priority priority);
    Share(const Share&) = delete;
    Share& operator=(const Share&) = delete;
    ~Share();

   private:
    friend Queue;
    Queue& queue_;
    Priority priority_;
    std::size_t number_ = 0, running_ = 0;
    Duration used_{0};
    Clock::time_point last_active_ = Clock::now();
  };

  struct Request {
    Bytes memory{};
    Priority priority = Priority::Foreground;
    bool is_exclusive = false;  // nothing may run beside it, since its time is being measured
    Share* share = nullptr;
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
    Share* share_;
    Clock::time_point start_{};
    std::size_t number_ = 0;
    bool joined_others_ = false;
  };

  // At most `width` runs at once, and no more than fit in `memory`. One run always fits.
  Queue(std::size_t width, Bytes memory) : width_(width), memory_(memory) {}

  // How many runs that each need `memory` can be under way at once.
  std::size_t width(Bytes memory) const;
  std::size_t waiting() const;

 private:
  bool is_next(std::size_t arrival) const;
  bool has_room_for(const Request& request) const;

  const std::size_t width_;
  const Bytes memory_;
  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  std::map<std::size_t, Request> waiting_;  // by their order of arrival
  std::set<const Share*> shares_;
  std::size_t arrived_ = 0, started_ = 0, running_ = 0;
  Bytes reserved_;
  bool is_held_exclusively_ = false;
};

}  // namespace grader::engine
