// Stands before every flag that names a file or a folder to write, but for a class's --out.
//
// It refuses to replace what the command reads, a source, a header, a test or a problem's file. A
// test that we wrote ourselves looks like any other, so the cache remembers such outputs.
#pragma once

#include <set>

#include "cli/session.hpp"

namespace grader::cli {

class OutputGuard {
 public:
  // If the flag writes a report, `extension` is its usual one, and a file with another is refused.
  OutputGuard(Session& session, std::string flag, std::string extension = "");

  // Besides the files that the arguments name.
  void add_input(const fs::path& file) { inputs_.insert(real_path(file)); }
  void add_inputs(const engine::Source& source);

  // Throws InputError unless `file` may get these bytes.
  void check(const fs::path& file, std::string_view bytes);
  // Call it after the checks and before the writes.
  void remember();

  // All three steps, for the one file that the flag names.
  void write(std::string_view bytes, Readers readers);

 private:
  std::string kind_of(const fs::path& file);
  bool is_our_output(const std::string& digest);

  Session& session_;
  std::string flag_, extension_, cache_key_;
  std::set<fs::path> inputs_;
  std::optional<std::set<std::string>> earlier_;  // read from the cache when first needed
  std::set<std::string> planned_;
};

}  // namespace grader::cli
