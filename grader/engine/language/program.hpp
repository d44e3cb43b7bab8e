// A compiled program in the cache, and how to run it.
#pragma once

#include "engine/cache.hpp"
#include "engine/language/source.hpp"
#include "engine/language/toolchain.hpp"
#include "engine/sandbox/sandbox.hpp"

namespace grader::engine {

// The toolchain and the language must outlive it.
class Program {
 public:
  Program(const Source& source, const Toolchain& toolchain, fs::path folder);

  const Language& language() const { return *language_; }
  const std::string& name() const { return name_; }  // as the user gave it
  const fs::path& folder() const { return folder_; }

  // `limits` are final: the language's allowance is the caller's to apply.
  // By default the stack may take all the memory.
  Command command(const Limits& limits, const Strings& arguments = {},
                  std::optional<Bytes> stack = std::nullopt) const;
  // Throws JudgeError if the run failed only because the program's files have been deleted.
  Run run(Sandbox& sandbox, const Limits& limits, std::string_view input,
          const Strings& arguments = {}, const RunHooks& hooks = {}) const;

  // A compiler's or runtime's text with the author's own file names in place of ours.
  std::string with_own_names(std::string_view text) const;

  Strings notes;       // what its author should know of how it was built
  Cache::Lease lease;  // keeps its files in the cache

 private:
  std::string name_;
  const Language* language_;
  const Toolchain* toolchain_;
  fs::path folder_;
  Strings words_;  // the run command, but for what depends on the limits
  Strings readable_;
  Forking forking_;
  std::vector<std::pair<std::string, std::string>> renames_;
  std::vector<std::pair<std::string, fs::path>> data_;  // for its working folder
};

// Throws JudgeError if the grader was started under a limit that forbids files of this size.
void require_file_size(Bytes size);

// A language's command with {sources}, {main}, {entry} and {folder} filled in, and `tool`, if
// given, as its first word.
Strings expand_command(const Strings& words, const std::string& tool, const Source& source,
                       const fs::path& folder);

}  // namespace grader::engine
