// Starts one launcher process and talks to it, on behalf of a worker.
#pragma once

#include <optional>

#include "base/error.hpp"
#include "base/process.hpp"
#include "engine/sandbox/protocol.hpp"

namespace grader::engine {

// The launcher died, so nothing is known of its children's runs.
struct LauncherLost : HostError {
  LauncherLost() : HostError("the sandbox's launcher process keeps dying", "run `grader doctor`") {}
};

// A child could not be started.
struct StartError : HostError {
  explicit StartError(const protocol::Failed& failure)
      : HostError("cannot " + failure.step + ": " + errno_text(failure.code),
                  remedy_for(failure.code)),
        code(failure.code),
        id(failure.id),
        is_from_filter(failure.step == protocol::Failed::kLoadFilter) {}
  int code;
  std::uint32_t id;  // the child's; 0 for the launcher's own set-up
  bool is_from_filter;
};

// For one thread at a time. Destruction kills every child.
class Launcher {
 public:
  static fs::path executable();

  // Throws JudgeError, naming the step, if the isolation cannot be set up.
  explicit Launcher(const protocol::Setup& setup);
  Launcher(const Launcher&) = delete;
  Launcher& operator=(const Launcher&) = delete;
  ~Launcher();

  protocol::IsolationLayers layers() const { return layers_; }
  int process_id() const { return process_->id(); }

  // Returns the child's id. `descriptors` are its 0, 1, 3, 4 and so on.
  std::uint32_t start(protocol::Start request, std::span<const int> descriptors);
  void kill(std::uint32_t id);
  // Kills one side of an interactive run once it has handled all its input.
  void kill_once_waiting(std::uint32_t id);
  // Readable when `next_exit` would not wait.
  int descriptor() const { return channel_.descriptor(); }
  // The next exit, of any child; empty after `timeout`. Throws StartError and LauncherLost.
  std::optional<protocol::Exited> next_exit(std::optional<Duration> timeout = std::nullopt);

  // Lets the process exit in the background. After this the object may only be destroyed.
  void dismiss() { channel_.close(); }

 private:
  protocol::Message receive();

  protocol::Channel channel_;
  std::optional<Process> process_;
  protocol::IsolationLayers layers_;
};

}  // namespace grader::engine
