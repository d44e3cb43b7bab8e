#include "server/connections.hpp"

#include <sys/socket.h>

#include <algorithm>
#include <condition_variable>

namespace grader::server {

Connections::Connections(std::size_t most)
    : most_(most), watch_([this](const std::stop_token& stop) {
        std::condition_variable_any never;
        std::unique_lock lock(mutex_);
        while (!stop.stop_requested()) {
          never.wait_for(lock, stop, std::chrono::seconds(1), [] { return false; });
          end_overdue();
        }
      }) {}

void Connections::end_overdue() {
  std::erase_if(deadlines_, [now = Clock::now()](const auto& each) {
    if (each.second <= now) ::shutdown(each.first, SHUT_RDWR);
    return each.second <= now;
  });
}

void Connections::allow(int socket, Duration time) {
  const std::lock_guard lock(mutex_);
  if (!deadlines_.contains(socket) && deadlines_.size() >= most_ * 3 / 4) {
    const auto deadline = [](const auto& each) { return each.second; };
    std::ranges::min_element(deadlines_, {}, deadline)->second = {};
    end_overdue();
  }
  deadlines_[socket] = Clock::now() + time;
}

void Connections::forget(int socket) {
  const std::lock_guard lock(mutex_);
  deadlines_.erase(socket);
}

}  // namespace grader::server
