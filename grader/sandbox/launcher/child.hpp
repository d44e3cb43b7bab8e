// One run, from its start to its evidence, with the watchdog that holds it to its limits.
#pragma once

#include "sandbox/launcher/error_log.hpp"
#include "sandbox/launcher/spawn.hpp"
#include "sandbox/launcher/usage.hpp"

namespace grader::launcher {

class Child {
 public:
  // Throws Failure.
  Child(protocol::Start request, std::vector<Fd> descriptors, Confinement& confinement);

  pid_t pid() const { return spawned_.pid; }
  const protocol::Start& request() const { return request_; }
  const View& view() const { return *view_; }
  ErrorLog& errors() { return errors_; }

  Clock::time_point next_look() const { return next_look_; }
  // Measures the child, and stops it if it is past a limit. `other` is the other side of its
  // dialogue, while that lives.
  void look(const Child* other);
  // The first reason stands.
  void stop(Stop reason);
  void stop_once_waiting() { stops_once_waiting_ = true; }

  void note_denied_call(int number);
  void note_refused_memory(Bytes size);
  // Whether it may map this much more shared memory.
  bool take_shared_memory(Bytes size);
  bool has_shared_memory() const { return shared_memory_.count > 0; }

  // Once the child has exited: ends what it left behind, reaps it and reports.
  protocol::Exited finish();

 private:
  Bytes output_size() const;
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
  // Of a side of a dialogue, at the last look.
  std::optional<Wait> wait_;  // empty while it is runnable
  bool has_worked_ = true, stops_once_waiting_ = false;
  Duration others_time_{0};
};

}  // namespace grader::launcher
