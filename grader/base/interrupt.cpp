#include "base/interrupt.hpp"

#include <poll.h>
#include <sys/eventfd.h>

#include <array>
#include <atomic>
#include <csignal>

#include "base/error.hpp"

namespace grader {
namespace {

// A signal handler can reach nothing but globals.
std::atomic<int> arrived{0};
int wake_up = -1;  // never read, so it wakes every thread that waits, now or later

void on_signal(int number) {
  const int saved = errno;
  arrived = number;
  ::eventfd_write(wake_up, 1);
  errno = saved;
}

}  // namespace

void catch_interrupts() {
  wake_up = ::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
  struct sigaction action {};
  action.sa_handler = on_signal;
  action.sa_flags = SA_RESETHAND;
  ::sigaction(SIGINT, &action, nullptr);
  ::sigaction(SIGTERM, &action, nullptr);
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) ::sigaction(SIGHUP, &action, nullptr);  // nohup
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGCHLD, SIG_DFL);  // inherited as ignored, it would lose exit statuses
}

int interrupting_signal() { return arrived; }

void throw_if_interrupted() {
  if (arrived != 0) throw Interrupted();
}

bool wait_readable(int descriptor, std::optional<Duration> timeout) {
  std::array<pollfd, 2> watched{{{descriptor, POLLIN, 0}, {wake_up, POLLIN, 0}}};
  const int milliseconds = timeout ? static_cast<int>(in_milliseconds(*timeout)) : -1;
  while (true) {
    const int ready = ::poll(watched.data(), watched.size(), milliseconds);
    if (ready < 0 && errno != EINTR) throw_errno("wait for a process");
    throw_if_interrupted();
    if (ready >= 0) return ready > 0;
  }
}

}  // namespace grader
