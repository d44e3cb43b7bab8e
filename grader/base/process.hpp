// Starting trusted programs, unconfined: launchers and version managers. Never a submission.
#pragma once

#include <memory>
#include <optional>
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

// What a tool prints on stdout and stderr. Empty if it fails, or is silent for `patience`.
std::optional<std::string> output_of(const fs::path& executable, const Strings& arguments,
                                     Duration patience);

}  // namespace grader
