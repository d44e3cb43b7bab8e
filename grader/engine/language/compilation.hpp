// One call of a compiler: its command, and the files that it finds in its scratch folder.
#pragma once

#include <optional>

#include "engine/language/program.hpp"

namespace grader::engine {

// A way to build a source other than the usual one.
struct Variant {
  FlagChange flags{};
  std::vector<SourceFile> extra_files{};
  bool is_hurried = false;  // see Compiler::hurried
};

struct Compilation {
  // Where GCC lists the files that it read. It is what -MD writes, but for all the sources at once.
  static constexpr const char* kFilesRead = ".files-read";

  // The language must have a compile command.
  Compilation(Source original, const Toolchain& tools, const Variant& variant = {});

  void change(const FlagChange& flags);
  // Its scratch folder gets a copy of the folder `name` in `origin`.
  void start_with(const fs::path& origin, const std::string& name);
  // Makes the changes that the language has for this failure. False if there are none left.
  bool retry_after(std::string_view message);
  // What it makes is left in the sandbox's scratch folder.
  Run run(Sandbox& sandbox) const;

  Source source;
  Command command;
  bool is_hurried;

 private:
  bool link_extras(std::string_view message);
  bool hide_own_main(std::string_view message);
};

// A command of GCC or Clang in which every word is understood. Only then is a shortcut known to
// leave the result alone.
struct KnownCompileCommand {
  bool is_gcc = false;
  bool is_cpp = false;
  bool is_static = false;
  Strings flags{};  // those that bear on the code that is made
};

std::optional<KnownCompileCommand> as_known_command(const Compilation& compilation);

// Whether the flag only asks for warnings. Nobody sees those of a source that compiles.
bool only_warns(std::string_view flag);

}  // namespace grader::engine
