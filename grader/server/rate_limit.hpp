// A token bucket for each person.
#pragma once

#include <algorithm>
#include <map>
#include <mutex>

#include "server/roster.hpp"

namespace grader::server {

// Safe to share between threads.
class RateLimit {
 public:
  // Someone who has waited may spend `burst` at once, and then one more after each `pause`.
  RateLimit(std::int64_t burst, Duration pause) : burst_(burst), pause_(pause) {}

  // False, and nothing is spent, if they do not have that much.
  bool spend(Id person, std::int64_t cost, Clock::time_point now = Clock::now()) {
    const std::lock_guard lock(mutex_);
    auto& refilled = refilled_[person];
    const auto then = std::max(refilled, now) + cost * pause_;
    if (then > now + burst_ * pause_) return false;
    refilled = then;
    return true;
  }

 private:
  const std::int64_t burst_;
  const Duration pause_;
  std::mutex mutex_;
  std::map<Id, Clock::time_point> refilled_;  // when each bucket will be full again
};

}  // namespace grader::server
