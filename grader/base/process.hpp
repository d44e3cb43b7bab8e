// Starting trusted programs, unconfined: launchers, git, Slurm and version managers. Never a
// submission.
#pragma once

#include <memory>
#include <string>

#include "base/files.hpp"
#include "base/text.hpp"

namespace grader {

// A child process, killed and reaped on destruction.
class Process {
 public:
  // `channel` becomes its stdin and stdout, and its stderr too if `with_stderr`.
  Process(const fs::path& executable, const Strings& arguments, int channel, bool with_stderr);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  int id() const;
  int wait();  // the exit status

 private:
  struct Child;
  std::unique_ptr<Child> child_;
};

bool is_executable(const fs::path& file);
// Those in PATH, in its order. Never by a relative entry, which could lead into a submission.
std::vector<fs::path> executables_named(const std::string& name);

// A command that is run to its end, for what it prints.
struct ToolCall {
  Strings command;           // the program's path, then its arguments
  Duration patience;         // how long it may be silent
  std::string_view input{};  // must fit a socket's buffer, since it is written before any is read
  fs::path folder{};         // its working folder; by default ours
  Strings unset{};           // variables that it must not inherit
  Strings settings{};        // NAME=value
  bool with_stderr = true;   // otherwise its stderr is ours
  Bytes most_output{~0ULL};
  bool is_cleanup = false;  // it runs after Ctrl-C, so that must not stop it
};

struct ToolReply {
  bool succeeded = false;
  bool was_stopped = false;  // it was silent for too long, or printed too much
  std::string text{};
};

// Throws JudgeError if it cannot start, and Interrupted.
ToolReply run_tool(const ToolCall& call);

}  // namespace grader
