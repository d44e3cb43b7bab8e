#include "engine/queue.hpp"

#include <algorithm>

namespace grader::engine {
namespace {

// A run passes its limit by a little before it is stopped, and its output is in memory too.
Bytes with_headroom(Bytes memory) { return memory + mebibytes(128); }

}  // namespace

Queue::Turn::Turn(Queue& queue, const Request& request, const std::stop_token& stop)
    : queue_(queue), memory_(with_headroom(request.memory)) {
  std::unique_lock lock(queue.mutex_);
  const auto place = queue.waiting_.emplace(request.priority, queue.arrived_++).first;
  queue.changed_.wait(
      lock, stop, [&] { return place == queue.waiting_.begin() && queue.has_room_for(request); });
  queue.waiting_.erase(place);
  queue.changed_.notify_all();
  if (stop.stop_requested()) throw JobCancelled();
  number_ = ++queue.started_;
  joined_others_ = queue.running_++ > 0;
  queue.reserved_ = queue.reserved_ + memory_;
  queue.is_held_exclusively_ = request.is_exclusive;
}

Queue::Turn::~Turn() {
  const std::lock_guard lock(queue_.mutex_);
  --queue_.running_;
  queue_.reserved_.count -= memory_.count;
  queue_.is_held_exclusively_ = false;
  queue_.changed_.notify_all();
}

bool Queue::Turn::was_concurrent() const {
  const std::lock_guard lock(queue_.mutex_);
  return joined_others_ || queue_.started_ != number_;
}

std::size_t Queue::width(Bytes memory) const {
  return std::clamp<std::size_t>(memory_.count / with_headroom(memory).count, 1, width_);
}

std::size_t Queue::waiting() const {
  const std::lock_guard lock(mutex_);
  return waiting_.size();
}

bool Queue::has_room_for(const Request& request) const {
  if (running_ == 0) return true;
  return !request.is_exclusive && !is_held_exclusively_ && running_ < width_ &&
         reserved_ + with_headroom(request.memory) <= memory_;
}

}  // namespace grader::engine
