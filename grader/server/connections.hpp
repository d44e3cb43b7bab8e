// Ends connections that take too long. The HTTP library only notices silence, so without this a
// client could hold a connection for ever by sending a byte now and then.
#pragma once

#include <map>
#include <mutex>
#include <thread>

#include "base/units.hpp"

namespace grader::server {

// Safe to share between threads.
class Connections {
 public:
  // Near `most`, each new one ends the one whose time is most nearly up.
  explicit Connections(std::size_t most);

  void allow(int socket, Duration time);  // from now
  void forget(int socket);                // call it before the socket is closed

 private:
  void end_overdue();

  const std::size_t most_;
  std::mutex mutex_;
  std::map<int, Clock::time_point> deadlines_;
  std::jthread watch_;
};

}  // namespace grader::server
