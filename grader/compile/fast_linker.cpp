#include "compile/fast_linker.hpp"

#include "base/log.hpp"
#include "compile/cache_notes.hpp"

namespace grader {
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
    if (!trial.run(sandbox).evidence.succeeded()) return false;
    const TempFolder folder;
    std::error_code ignored;
    for (const auto& file : list_folder(sandbox.scratch())) {
      fs::copy_file(file, folder.path() / file.filename(), ignored);
      fs::permissions(folder.path() / file.filename(), fs::perms::owner_all, ignored);
    }
    const auto run = Program(trial.source, tools, folder.path()).run(sandbox, Limits(), "");
    return run.evidence.succeeded() && run.output.view() == "linked 8";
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
  Compilation plain(source_from_text(language, kLinkTrial), tools);
  plain.source.path = "the linker's trial";
  const auto familiar = as_familiar(plain);
  if (!familiar || !familiar->is_static) return {};
  // Not mold, which stops when the sandbox denies it chmod. More threads only add to lld's work.
  // Without --rosegment gold would let a program run its constants.
  std::vector<std::pair<std::string, Strings>> linkers = {
      {"ld.lld", {"-fuse-ld=lld", "-Wl,--threads=1"}},
      {"ld.gold", {"-fuse-ld=gold", "-Wl,--rosegment"}}};
  // For C's small library, lld's start-up outweighs its speed.
  if (!familiar->is_cpp) std::swap(linkers.front(), linkers.back());
  for (const auto& [name, flags] : linkers) {
    const auto beside = fs::path(tools.compiler).replace_filename(name);
    const auto file = is_file(beside) ? beside : fs::path("/usr/bin") / name;
    if (!is_file(file)) continue;
    Compilation trial = plain;
    trial.change({.add = flags});
    const auto key = Key("linker")
                         .add(tools.identity)
                         .add(stamp_of(real_path(file)))
                         .add_each(trial.command.arguments)
                         .digest();
    if (cache_.find(key)) return flags;
    if (cache_.find(setback_key(key))) continue;
    const bool works = links_well(trial, tools, sandbox);
    log::debug("{} {} for {}", file.string(), works ? "works" : "does not work", language.name);
    try_to_note(cache_, works ? key : setback_key(key));
    if (works) return flags;
  }
  return {};
}

}  // namespace grader
