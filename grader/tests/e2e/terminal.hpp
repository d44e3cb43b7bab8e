// A command whose output goes to a pseudo-terminal.
#pragma once

#include <poll.h>
#include <pty.h>

#include <array>

#include "tests/e2e/scene.hpp"

namespace grader::e2e {

class Terminal {
 public:
  Terminal(const Scene& scene, const Strings& arguments, const std::string& no_color = "")
      : running_(scene.start(arguments, {.environment = {"TERM=xterm", "NO_COLOR=" + no_color},
                                         .before_exec = [line = open()] {
                                           ::dup2(line, STDOUT_FILENO);
                                           ::dup2(line, STDERR_FILENO);
                                         }})) {
    line_.reset();
  }

  Running& running() { return running_; }

  // What it shows from now until `text` has come, it ends, or it has been silent for a minute.
  std::string until(std::string_view text) {
    std::array<char, 4096> block{};
    pollfd screen{screen_.get(), POLLIN, 0};
    while ((text.empty() || !contains(unread_, text)) && ::poll(&screen, 1, 60'000) > 0) {
      const auto size = ::read(screen_.get(), block.data(), block.size());
      if (size <= 0) break;
      unread_.append(block.data(), size);
    }
    const auto end = text.empty() || !contains(unread_, text) ? unread_.size()
                                                              : unread_.find(text) + text.size();
    auto shown = unread_.substr(0, end);
    unread_.erase(0, end);
    return shown;
  }
  std::string to_the_end() { return until(""); }

 private:
  int open() {
    int screen = -1;
    int line = -1;
    if (::openpty(&screen, &line, nullptr, nullptr, nullptr) != 0)
      throw std::runtime_error("cannot open a terminal");
    screen_ = Fd(screen);
    line_ = Fd(line);
    return line;
  }

  Fd screen_, line_;
  std::string unread_;
  Running running_;
};

}  // namespace grader::e2e
