// Follows one child from its start to its exit, measures it, and stops it at its limits.
#pragma once

#include <map>

#include "engine/sandbox/launcher/error_log.hpp"
#include "engine/sandbox/launcher/spawn.hpp"
#include "engine/sandbox/launcher/usage.hpp"

namespace grader::engine::launcher {

class Child {
 public:
  // Throws Failure.
  Child(protocol::Start request, std::vector<Fd> descriptors, Confinement& confinement);

  pid_t pid() const { return spawned_.pid; }
  const protocol::Start& request() const { return request_; }
  const View& view() const { return *view_; }
  ErrorLog& errors() { return errors_; }

  Clock::time_point next_poll() const { return next_look_; }
  // Measures the child, and stops it if it is past a limit. `other` is the other side of an
  // interactive run, if that is still alive.
  void look(const Child* other);
  // If it is called twice, the first reason is kept.
  void stop(Stop reason);
  void stop_once_waiting() { stops_once_waiting_ = true; }

  void note_denied_call(int number);
  void note_refused_memory(Bytes size);
  // Whether it may map this much more shared memory.
  bool take_shared_memory(Bytes size);
  bool has_shared_memory() const { return shared_memory_.count > 0; }

  // Whether it may start one more process. If not, it is stopped.
  bool take_process();
  // Waits for one of its processes whose parent has ended, and counts what that used.
  bool reap_orphan(pid_t orphan);

  // Once the child has exited: ends what it left behind, reaps it and reports.
  protocol::Exited finish();

 private:
  Bytes output_size() const;
  Duration cpu_of(const Usage& usage);
  bool is_excused(const Child* other) const;

  protocol::Start request_;
  std::vector<Fd> descriptors_;
  Privileged privileged_;
  std::shared_ptr<const View> view_;
  ErrorLog errors_;
  Spawned spawned_;
  protocol::Exited report_;
  Clock::time_point last_look_, next_look_;
  std::size_t looks_ = 0, denied_calls_ = 0;
  Bytes shared_memory_;
  std::size_t processes_started_ = 0;
  Duration orphans_cpu_{0};
  std::map<pid_t, Duration> last_readings_;
  // For a side of an interactive run: its state at the last check.
  std::optional<Wait> wait_;  // empty while it is runnable
  bool has_worked_ = true, stops_once_waiting_ = false;
  Duration others_time_{0};
};

}  // namespace grader::engine::launcher
