// A temporary folder in which a test runs the real binary.
#pragma once

#include <sys/types.h>

#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <ostream>
#include <string>

#include <map>
#include "base/temp_folder.hpp"
#include "base/text.hpp"

namespace grader::e2e {

using Json = nlohmann::json;

fs::path source_folder();
// The one that was built with the tests, unless GRADER_UNDER_TEST names another, as with
// sanitizers.
fs::path grader_binary();
// The cache that scenes use unless they are told otherwise.
fs::path shared_cache();

struct Outcome {
  int status = -1;  // the exit code, or 128 and the signal
  std::string out, err;
  Bytes peak_memory;  // of the process and those it waited for

  Json check_named(const std::string& name) const;  // in the JSON of `doctor`
  Json json() const;                                // throws unless stdout is one valid document
  // Of `judge --json`'s first submission, or of `run --json`.
  std::string verdict() const;
  std::string message() const;
};
std::ostream& operator<<(std::ostream& stream, const Outcome& outcome);

struct Launch {
  std::string input{};
  Strings environment{};  // NAME=value, over the test's own
  fs::path folder{};      // by default the scene's
  fs::path binary{};      // by default the grader that was built
  std::function<void()> before_exec{};
};

// A command in progress. Destruction kills it.
class Running {
 public:
  Running(const Strings& command, const Launch& launch);
  Running(const Running&) = delete;
  Running& operator=(const Running&) = delete;
  ~Running();

  pid_t pid() const { return pid_; }
  std::string err_so_far() const;
  std::string out_so_far() const;
  Outcome wait();

 private:
  Fd out_, err_;
  pid_t pid_;
};

class Scene {
 public:
  Scene();

  const fs::path& path() const { return folder_.path(); }
  // Returns `name`.
  std::string write(const std::string& name, std::string_view bytes, bool executable = false) const;
  std::string read(const std::string& name) const;
  // The files below a folder that have this name, each with the time when it was written.
  std::map<fs::path, fs::file_time_type> files_named(const std::string& name,
                                                     const std::string& folder = "cache") const;
  // Adds tests/NAME.in and tests/NAME.ans.
  void add_test(const std::string& name, std::string_view input, std::string_view answer) const;

  // Unless told otherwise by --cache-dir, all scenes share one cache, which saves compiling.
  Running start(Strings arguments, Launch launch = {}) const;
  Outcome grader(const Strings& arguments, const Launch& launch = {}) const;
  // Writes the source, and runs `judge tests NAME --json` with `flags`.
  Outcome judge(const std::string& name, std::string_view source, const Strings& flags = {},
                const Launch& launch = {}) const;

 private:
  TempFolder folder_;
};

// For a minute at most.
void wait_until(const std::function<bool()>& holds);

// Reads two integers and prints their sum.
inline constexpr const char* kSumInC =
    "#include <stdio.h>\n"
    "int main() { long a, b; scanf(\"%ld %ld\", &a, &b); printf(\"%ld\\n\", a + b); }\n";

}  // namespace grader::e2e
