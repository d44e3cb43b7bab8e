#include "engine/language/fast_linker.hpp"

#include "base/log.hpp"
#include "engine/cache_notes.hpp"

namespace grader::engine {
namespace {

// What a static link most often gets wrong: constructors, thread-local data, functions chosen at
// start-up (strlen), unwinding, and the executable stack that GNU C's nested functions need. It
// includes nothing, so that it compiles at once.
constexpr const char* kLinkTrial = R"(
static __thread volatile int own = 2;
static const char* volatile word;
__attribute__((constructor)) static void start(void) { word = "linked"; }
int main(void) {
#ifdef __cpp_exceptions
  try { throw 1; } catch (int) {}
#elif !defined(__cplusplus) && !defined(__clang__)
  int outer = own;
  int nested(void) { return outer; }
  int (*volatile call)(void) = nested;
  own = call();
#endif
  __builtin_printf("%s %d", word, own + (int)__builtin_strlen(word));
  return 0;
})";

bool links_well(const Compilation& trial, const Toolchain& tools, Sandbox& sandbox) {
  try {
    if (!trial.run(sandbox).stats.succeeded()) return false;
    const TempFolder folder;
    std::error_code ignored;
    for (const auto& file : list_folder(sandbox.scratch())) {
      fs::copy_file(file, folder.path() / file.filename(), ignored);
      fs::permissions(folder.path() / file.filename(), fs::perms::owner_all, ignored);
    }
    const auto run = Program(trial.source, tools, folder.path()).run(sandbox, Limits(), "");
    return run.stats.succeeded() && run.output.view() == "linked 8";
  } catch (const JudgeError&) {
    return false;
  }
}

}  // namespace

Strings FastLinker::flags_for(const Language& language, const Toolchain& tools, Sandbox& sandbox) {
  // Other workers wait for the trial, which takes less than the link that it spares them.
  const std::lock_guard lock(mutex_);
  auto found = chosen_.find(language.name);
  if (found == chosen_.end()) {
    found = chosen_.emplace(language.name, choose(language, tools, sandbox)).first;
  }
  return found->second;
}

Strings FastLinker::choose(const Language& language, const Toolchain& tools, Sandbox& sandbox) {
  Compilation trial(source_from_text(language, kLinkTrial), tools);
  trial.source.path = "the linker's trial";
  const auto known = as_known_command(trial);
  if (!known || !known->is_static) return {};
  const auto beside = fs::path(tools.compiler).replace_filename("ld.gold");
  const auto gold = is_file(beside) ? beside : "/usr/bin/ld.gold";
  if (!is_file(gold)) return {};
  // Without --rosegment gold would let a program run its constants. The other flags spare work
  // whose result no run looks at, and the reserving of space, which is slow in the sandbox.
  Strings flags{"-fuse-ld=gold", "-Wl,--rosegment,--build-id=none,--strip-all",
                "-Wl,--no-mmap-output-file,--no-posix-fallocate"};
  if (known->is_gcc) flags.emplace_back("-fno-use-linker-plugin");
  trial.change({.add = flags});
  const auto key = Key("linker")
                       .add(tools.identity)
                       .add(stamp_of(real_path(gold)))
                       .add_each(trial.command.arguments)
                       .digest();
  bool works = cache_.find(key).has_value();
  if (!works && !cache_.find(failed_attempt_key(key))) {
    works = links_well(trial, tools, sandbox);
    log::debug("{} {} for {}", gold.string(), works ? "works" : "does not work", language.name);
    try_to_note(cache_, works ? key : failed_attempt_key(key));
  }
  return works ? flags : Strings();
}

}  // namespace grader::engine
