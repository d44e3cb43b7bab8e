#include "engine/queue.hpp"

#include <algorithm>
#include <tuple>

namespace grader::engine {
namespace {

// Not for ever, since the job may be waiting for something that another run has to do.
constexpr Duration kPlaceKeptFor = std::chrono::milliseconds(250);

// A run passes its limit by a little before it is stopped, and its output is in memory too.
Bytes with_headroom(Bytes memory) { return memory + mebibytes(128); }

}  // namespace

Queue::Share::Share(Queue& queue, Priority priority) : queue_(queue), priority_(priority) {
  const std::lock_guard lock(queue.mutex_);
  number_ = queue.arrived_++;
  queue.shares_.insert(this);
}

Queue::Share::~Share() {
  const std::lock_guard lock(queue_.mutex_);
  queue_.shares_.erase(this);
  queue_.changed_.notify_all();
}

Queue::Turn::Turn(Queue& queue, const Request& request, const std::stop_token& stop)
    : queue_(queue), memory_(with_headroom(request.memory)), share_(request.share) {
  std::unique_lock lock(queue.mutex_);
  const auto arrival = queue.arrived_++;
  queue.waiting_.emplace(arrival, request);
  const auto may_start = [&] { return queue.is_next(arrival) && queue.has_room_for(request); };
  while (!queue.changed_.wait_for(lock, stop, kPlaceKeptFor, may_start) && !stop.stop_requested()) {
  }
  queue.waiting_.erase(arrival);
  queue.changed_.notify_all();
  if (stop.stop_requested()) throw JobCancelled();
  start_ = Clock::now();
  if (share_ != nullptr) ++share_->running_;
  number_ = ++queue.started_;
  joined_others_ = queue.running_++ > 0;
  queue.reserved_ = queue.reserved_ + memory_;
  queue.is_held_exclusively_ = request.is_exclusive;
}

Queue::Turn::~Turn() {
  const std::lock_guard lock(queue_.mutex_);
  --queue_.running_;
  if (share_ != nullptr) {
    --share_->running_;
    share_->used_ += since(start_);
    share_->last_active_ = Clock::now();
  }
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

bool Queue::is_next(std::size_t arrival) const {
  // In coarse steps, so that short jobs end one after another, and not all together.
  constexpr Duration kStep = std::chrono::seconds(2);
  const auto rank = [&](const auto& waiter) {
    const auto& [order, request] = waiter;
    const Share* share = request.share;
    return std::tuple(share != nullptr ? share->running_ : 0, request.priority,
                      share != nullptr ? share->used_ / kStep : 0,
                      share != nullptr ? share->number_ : order, order);
  };
  return std::ranges::min_element(waiting_, {}, rank)->first == arrival;
}

bool Queue::has_room_for(const Request& request) const {
  std::size_t kept = 0;
  if (const Share* own = request.share;
      own != nullptr &&
      (own->running_ > 0 || own->priority_ == Priority::Background || request.is_exclusive)) {
    kept = std::ranges::count_if(shares_, [&](const Share* other) {
      return other != own && other->running_ == 0 && other->priority_ == Priority::Foreground &&
             since(other->last_active_) < kPlaceKeptFor;
    });
  }
  if (request.is_exclusive) return running_ + kept == 0;
  return running_ + kept < width_ && !is_held_exclusively_ &&
         (running_ == 0 || reserved_ + with_headroom(request.memory) <= memory_);
}

}  // namespace grader::engine
