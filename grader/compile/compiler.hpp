// Source to program: confined, limited, and cached by content. Safe to share between workers.
#pragma once

#include <map>
#include <mutex>
#include <optional>

#include "base/cache.hpp"
#include "compile/program.hpp"

namespace grader {

// A way to build a source other than the usual one.
struct Variant {
  FlagChange flags{};
  std::vector<SourceFile> extra_files{};
};

struct Build {
  std::optional<Program> program{};  // empty when the source does not compile
  std::string message{};             // the compiler's: printable, and cut short
};

class Compiler {
 public:
  static Limits limits();

  // No compiler or program may read `secrets`. What an unconfined compiler made could hold them
  // all the same, so the two kinds never share an entry.
  Compiler(Cache& cache, std::vector<fs::path> secrets, bool confined);

  // These throw MissingTool.
  const Toolchain& toolchain(const Language& language);
  std::string key(const Source& source, const Variant& variant = {});
  // Also throws JudgeError when the host, not the source, is why it does not compile.
  Build build(const Source& source, Sandbox& sandbox, const Variant& variant = {});

  // Throws JudgeError unless the language's hello-world, if it has one, runs and says so.
  void require_running(const Language& language, Sandbox& sandbox);

 private:
  struct Attempt;
  Attempt compile(const Source& source, Sandbox& sandbox, const Variant& variant);
  void require_working(const Language& language, Sandbox& sandbox);

  Cache& cache_;
  std::vector<fs::path> secrets_;
  bool confined_;
  std::mutex mutex_;
  std::map<std::string, Toolchain> toolchains_;
};

}  // namespace grader
