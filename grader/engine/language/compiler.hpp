// Source to program: confined, limited, and cached by content. Safe to share between workers.
#pragma once

#include <map>
#include <mutex>
#include <optional>

#include "engine/language/fast_linker.hpp"
#include "engine/language/precompiled_headers.hpp"

namespace grader::engine {

struct Build {
  std::optional<Program> program{};  // empty when the source does not compile
  std::string message{};             // the compiler's: printable, errors first, and cut short
  bool is_repeatable =
      true;  // false if another try might compile: it passed a limit, or lacks a library
  bool needs_rerun = false;  // it ran out of time, but other runs may have slowed it
};

class Compiler {
 public:
  // No compiler or program may read `secrets`. What an unconfined compiler made could hold them
  // all the same, so the two kinds never share an entry. GRADER_SHORTCUTS=off in the environment
  // turns every shortcut off; another value but `on` is an InputError.
  Compiler(Cache& cache, std::vector<fs::path> secrets, bool confined);

  // These throw MissingTool.
  const Toolchain& toolchain(const Language& language);
  std::string key(const Source& source, const Variant& variant = {});
  // Whether `build` has nothing to compile.
  bool is_built(const std::string& key);
  std::optional<HeaderRequest> header_request_of(const Source& source, const Variant& variant);
  // Also throws JudgeError when the host, not the source, is why it does not compile.
  Build build(const Source& source, Sandbox& sandbox, const Variant& variant = {});

  // The same, but it does not go by an earlier failure.
  Build build_again(const Source& source, Sandbox& sandbox, const Variant& variant = {});
  // For a host that has changed since: no compile error is taken from the cache.
  void distrust_cached_errors() { trusts_cached_errors_ = false; }
  PrecompiledHeaders& headers() { return headers_; }
  bool takes_shortcuts() const { return takes_shortcuts_; }

  // For a problem's generator, validator or checker, never for a solution. If it has a large header
  // and is not built as `usual` yet, this builds it with little optimising, in a sixth of the time.
  Variant hurried(const Source& tool, Variant usual);

  // Throws JudgeError unless the language's hello-world, if it has one, runs and says so.
  void require_running(const Language& language, Sandbox& sandbox);

 private:
  struct Attempt {
    std::optional<fs::path> entry{};  // empty when it does not compile
    std::string message{};
    bool is_repeatable = true;
    bool needs_rerun = false;
  };

  std::optional<Attempt> known_attempt(const std::string& key);
  Build as_build(const Source& source, const Attempt& attempt);
  std::optional<Program> warm_compiler_cache(const Source& source, Sandbox& sandbox);
  Attempt compile(const std::string& name, const Source& source, Sandbox& sandbox,
                  const Variant& variant, const std::string& note = {});
  Attempt try_newer_standards(const std::string& name, const Source& source, Sandbox& sandbox,
                              const Variant& variant, Attempt failed);
  std::optional<Run> try_shortcuts(const Compilation& plain, bool is_usual, Sandbox& sandbox);
  std::optional<Run> link_separate_objects(Compilation quick, Sandbox& sandbox);
  void require_working(const Language& language, bool is_plainly_at_work, Sandbox& sandbox);

  Cache& cache_;
  std::vector<fs::path> secrets_;
  bool confined_;
  bool takes_shortcuts_;
  bool trusts_cached_errors_ = true;
  PrecompiledHeaders headers_;
  FastLinker linker_;
  std::mutex mutex_;
  std::map<std::string, Toolchain> toolchains_;
  // By key, those that are not repeatable. Another command tries them again.
  std::map<std::string, Attempt> failures_;
  Strings working_languages_;
};

}  // namespace grader::engine
