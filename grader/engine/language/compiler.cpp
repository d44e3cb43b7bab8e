#include "engine/language/compiler.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <deque>

#include "base/hash.hpp"
#include "engine/language/diagnostics.hpp"
#include "engine/language/failed_compilation.hpp"
#include "engine/language/large_header.hpp"
#include "engine/language/outside_files.hpp"
#include "engine/language/separate_objects.hpp"
#include "engine/sandbox/host_fault.hpp"

namespace grader::engine {
namespace {

using namespace std::chrono_literals;

// An entry that holds this file is of a source that does not compile. It has this line, and then
// the message.
constexpr const char* kErrorFile = ".compile-error";
constexpr std::string_view kErrorFormat = "format 2\n";
// A program's entry may hold this file, with one of its notes on each line.
constexpr const char* kNotesFile = ".notes";

bool shortcuts_are_on() {
  const char* setting = std::getenv("GRADER_SHORTCUTS");
  const auto word = lower(trim(setting != nullptr ? setting : ""));
  if (contains({"", "on", "off"}, word)) return word != "off";
  throw InputError("GRADER_SHORTCUTS must be on or off, not " + quote(word) + "; fix or unset it");
}

// For an entry, so that a header edited anywhere makes a new build. A precompiled header has a
// record of its own.
std::string record_of_files_read(const Cache& cache, const fs::path& scratch) {
  const auto rules = read_own_file(scratch / Compilation::kFilesRead);
  auto paths = outside_files_in(rules ? rules->view() : "");
  std::erase_if(paths, [&](const fs::path& path) {
    return is_within(path, cache.folder()) || is_within(path, scratch);
  });
  return record_of(paths);
}

fs::path store_folder(Cache& cache, const std::string& key, const fs::path& folder,
                      const std::string& note, const std::string& left_out) {
  std::deque<Contents> contents;
  const auto record = record_of_files_read(cache, folder);
  std::vector<CacheFile> files{{Compilation::kFilesRead, record}};
  if (!note.empty()) files.push_back({kNotesFile, note});
  for (const auto& entry :
       fs::recursive_directory_iterator(folder, fs::directory_options::skip_permission_denied)) {
    const std::string name = entry.path().lexically_relative(folder);
    if (!left_out.empty() && name.starts_with(left_out + "/")) continue;
    auto bytes = read_own_file(entry.path());
    if (!bytes || contains(name, "\n") || name == kErrorFile || name == kNotesFile ||
        name == Compilation::kFilesRead)
      continue;
    // A linker marks its output by chmod, which the sandbox denies.
    files.push_back({name, contents.emplace_back(std::move(*bytes)).view(), true});
  }
  return cache.store(key, files);
}

}  // namespace

namespace {

// For a source that does not compile, in the order in which they are tried.
std::vector<Language::Standard> other_standards_for(const Source& source) {
  const Language& language = *source.language;
  if (source.standard.empty()) return language.newer_standards;
  std::vector<Language::Standard> others;
  for (const auto& word : language.compile) {
    if (word.starts_with("-std=")) others = {{"an older standard", word}};
  }
  const auto& newest = language.newer_standards.back();
  if (others.empty() || newest.flag != source.standard) others.push_back(newest);
  return others;
}

}  // namespace

Compiler::Compiler(Cache& cache, std::vector<fs::path> secrets, bool confined)
    : cache_(cache),
      secrets_(std::move(secrets)),
      confined_(confined),
      takes_shortcuts_(shortcuts_are_on()),
      headers_(cache),
      linker_(cache) {
  secrets_.push_back(cache.folder());
  for (auto& secret : secrets_) secret = real_path(secret);
}

const Toolchain& Compiler::toolchain(const Language& language) {
  const std::lock_guard lock(mutex_);
  auto found = toolchains_.find(language.name);
  if (found == toolchains_.end()) {
    found = toolchains_.emplace(language.name, find_toolchain(language, secrets_)).first;
    found->second.libraries = state_of_libraries(language, secrets_);
  }
  return found->second;
}

std::string Compiler::key(const Source& source, const Variant& variant) {
  const Language& language = *source.language;
  const Toolchain& tools = toolchain(language);
  Key key("program");
  key.add(tools.identity).add_each(tools.readable).add_each(tools.environment);
  key.add_each(language.compile).add_each(variant.flags.add).add_each(variant.flags.remove);
  for (const auto& standard : language.newer_standards) key.add(standard.name).add(standard.flag);
  for (const auto& [when, change] : language.retries) {
    key.add(when.expression()).add_each(change.add).add_each(change.remove);
  }
  for (const auto* files : {&source.files, &variant.extra_files}) {
    for (const auto& file : *files)
      key.add(file.name).add(file.compiled ? "c" : "h").add(file.text);
  }
  for (const auto& file : source.extras)
    key.add(file.name).add(file.compiled ? "spare" : "extra").add(file.text);
  for (const auto& file : source.files_in_place) key.add(file.name).add(file.text);
  if (!source.flags.add.empty() || !source.flags.remove.empty())
    key.add_each(source.flags.add).add_each(source.flags.remove);
  if (!tools.libraries.empty()) key.add(tools.libraries);
  if (!source.standard.empty()) key.add(source.standard);
  if (!takes_shortcuts_) key.add("without shortcuts");
  return key.add(confined_ ? "confined" : "unconfined").digest();
}

std::optional<Compiler::Attempt> Compiler::known_attempt(const std::string& key) {
  {
    const std::lock_guard lock(mutex_);
    if (const auto found = failures_.find(key); found != failures_.end()) return found->second;
  }
  const auto entry = cache_.find(key);
  if (!entry) return std::nullopt;
  cache_.lease(*entry);  // it stays in the cache for as long as a Program has it, not for ever
  const auto error = read_own_file(*entry / kErrorFile);
  const auto record = read_own_file(*entry / Compilation::kFilesRead);
  const bool is_stale = record && !is_current(record->view());
  if (!error && !is_stale) return Attempt{.entry = entry};
  if (!is_stale && trusts_cached_errors_ && error->view().starts_with(kErrorFormat))
    return Attempt{.message = std::string(error->view().substr(kErrorFormat.size()))};
  cache_.forget(key);
  return std::nullopt;
}

bool Compiler::is_built(const std::string& key) { return known_attempt(key).has_value(); }

std::optional<HeaderRequest> Compiler::header_request_of(const Source& source,
                                                         const Variant& variant) {
  if (!takes_shortcuts_ || source.language->compile.empty()) return std::nullopt;
  const Toolchain& tools = toolchain(*source.language);
  // The problem's own file comes last, and has the framework's header.
  const auto parts = object_sources(source);
  if (!parts.empty() && is_built(key(parts.back()))) return std::nullopt;
  return header_request(Compilation(parts.empty() ? source : parts.back(), tools, variant), tools);
}

Variant Compiler::hurried(const Source& tool, Variant usual) {
  if (!takes_shortcuts_ || !has_large_header(tool)) return usual;
  const auto known = as_known_command(Compilation(tool, toolchain(*tool.language), usual));
  if (!known || is_built(key(tool, usual))) return usual;
  usual.flags.add.emplace_back("-Og");
  // Most of such a header is never called, and this lets GCC drop that part early. With -O0 it
  // would keep it, and take twice as long.
  if (known->is_gcc) usual.flags.add.emplace_back("-fwhole-program");
  usual.is_hurried = true;
  return usual;
}

Build Compiler::build(const Source& source, Sandbox& sandbox, const Variant& variant) {
  const auto known = known_attempt(key(source, variant));
  return known ? as_build(source, *known) : build_again(source, sandbox, variant);
}

Build Compiler::build_again(const Source& source, Sandbox& sandbox, const Variant& variant) {
  const auto name = key(source, variant);
  auto attempt = compile(name, source, sandbox, variant);
  if (!attempt.entry) attempt = try_newer_standards(name, source, sandbox, variant, attempt);
  const auto record = attempt.entry ? "" : record_of_files_read(cache_, sandbox.scratch());
  if (!attempt.entry)
    require_working(*source.language, has_error_in(source, attempt.message), sandbox);
  if (!attempt.entry && attempt.is_repeatable)
    cache_.lease(cache_.store(name, {{kErrorFile, std::string(kErrorFormat) + attempt.message},
                                     {Compilation::kFilesRead, record}}));
  {
    const std::lock_guard lock(mutex_);
    failures_.erase(name);
    if (!attempt.is_repeatable) failures_.emplace(name, attempt);
  }
  return as_build(source, attempt);
}

Build Compiler::as_build(const Source& source, const Attempt& attempt) {
  Program program(source, toolchain(*source.language), attempt.entry.value_or("/nonexistent"));
  if (attempt.entry) {
    program.lease = cache_.lease(*attempt.entry);
    if (const auto notes = read_own_file(*attempt.entry / kNotesFile)) {
      for (const auto line : split_lines(notes->view())) program.notes.emplace_back(line);
    }
    return {.program = std::move(program)};
  }
  return {std::nullopt, cut_short(program.with_own_names(errors_first(attempt.message))),
          attempt.is_repeatable, attempt.needs_rerun};
}

// Returns the run only if it stands for the plain one. Any failure that a shortcut may have caused
// or worded is left to the plain command.
std::optional<Run> Compiler::try_shortcuts(const Compilation& plain, bool is_usual,
                                           Sandbox& sandbox) {
  if (!takes_shortcuts_) return std::nullopt;
  const Language& language = *plain.source.language;
  const Toolchain& tools = toolchain(language);
  if (is_usual && plain.source.compiles_separately) return link_separate_objects(plain, sandbox);
  Compilation quick = plain;
  const auto request = header_request(plain, tools);
  const bool has_header = request && headers_.apply(*request, quick);
  const auto linker =
      is_usual || plain.is_hurried ? linker_.flags_for(language, tools, sandbox) : Strings();
  if (!has_header && linker.empty()) return std::nullopt;
  quick.change({.add = linker});

  std::optional<Run> run;
  try {
    run = quick.run(sandbox);
  } catch (const StartError&) {  // its header has left the cache
    return std::nullopt;
  }
  const RunStats& seen = run->stats;
  if (seen.succeeded() || seen.stop == Stop::Cpu) return run;
  if (seen.stop != Stop::None) return std::nullopt;
  // A header changes nothing that the usual linker sees, and a retry's message is never shown.
  Compilation retried = plain;
  const bool stands =
      has_header ? linker.empty() && retried.retry_after(seen.errors) : ended_before_linking(seen);
  return stands ? std::move(run) : std::nullopt;
}

std::optional<Run> Compiler::link_separate_objects(Compilation quick, Sandbox& sandbox) {
  const Language& language = *quick.source.language;
  const Toolchain& tools = toolchain(language);
  std::vector<Cache::Lease> leases;
  std::vector<fs::path> objects;
  std::string rules;
  for (const auto& part : object_sources(quick.source)) {
    if (!as_known_command(Compilation(part, tools))) return std::nullopt;
    const auto name = key(part);
    auto built = known_attempt(name);
    if (!built) built = compile(name, part, sandbox, {});
    if (!built->entry) return std::nullopt;
    leases.push_back(cache_.lease(*built->entry));
    objects.push_back(*built->entry / "program");
    if (const auto record = read_own_file(*built->entry / Compilation::kFilesRead))
      rules += make_rule_of(record->view());
  }
  link_instead(objects, quick);
  quick.change({.add = linker_.flags_for(language, tools, sandbox)});
  auto run = quick.run(sandbox);
  if (!run.stats.succeeded()) return std::nullopt;
  replace_file(sandbox.scratch() / Compilation::kFilesRead, rules);
  return run;
}

// The hello-world, whose entry holds the cache. Empty if `source` is that, or there is no cache.
std::optional<Program> Compiler::warm_compiler_cache(const Source& source, Sandbox& sandbox) {
  const Language& language = *source.language;
  if (language.compiler_cache.empty() || language.hello.empty() ||
      source.files.front().text == language.hello)
    return std::nullopt;
  return build(source_from_text(language, language.hello), sandbox).program;
}

Compiler::Attempt Compiler::compile(const std::string& name, const Source& source, Sandbox& sandbox,
                                    const Variant& variant, const std::string& note) {
  const Language& language = *source.language;
  if (language.compile.empty()) {
    std::vector<CacheFile> files;
    for (const auto* some : {&source.files, &source.extras, &variant.extra_files}) {
      for (const auto& file : *some) files.push_back({file.name, file.text, true});
    }
    return {.entry = cache_.store(name, files)};
  }

  Compilation plain(source, toolchain(language), variant);
  const auto warm = warm_compiler_cache(source, sandbox);
  if (warm) plain.start_with(warm->folder(), language.compiler_cache);
  bool is_usual =
      variant.extra_files.empty() && variant.flags.add.empty() && variant.flags.remove.empty();
  for (bool has_had_second_chance = false;; is_usual = false) {
    auto run = try_shortcuts(plain, is_usual, sandbox);
    if (!run) run = plain.run(sandbox);
    const RunStats& seen = run->stats;
    if (seen.succeeded())
      return {.entry = store_folder(cache_, name, sandbox.scratch(), note,
                                    warm ? language.compiler_cache : "")};
    require_healthy_host(seen, language.compile_limits, sandbox.scratch());
    auto message = message_of(*run, sandbox.scratch());
    if (const auto limit = limit_passed(seen, language.compile_limits); !limit.empty()) {
      return {.message = "compiling takes more than " + limit + "\n" + message,
              .is_repeatable = false,
              .needs_rerun = seen.stop == Stop::Cpu && run->was_concurrent};
    }
    if (source.has_chosen_standard() && rejects_standard(message))
      throw HostError(
          toolchain(language).compiler + " does not know the standard that was asked for",
          "choose an older one, or install a newer compiler");
    if (plain.retry_after(message)) continue;
    if (warnings_hide_errors(plain, seen)) {
      plain.change({.add = {"-w"}});
      continue;
    }
    // What the host lacked may have been there again by the time that we looked.
    if (reports_resource_shortage(seen) && !std::exchange(has_had_second_chance, true)) continue;
    if (trim(message).empty()) message = "the compiler failed without a word";
    return {.message = message,
            .is_repeatable = !lacks_library(message) && !reports_resource_shortage(seen)};
  }
}

// Uses the oldest that compiles. If none does, the usual standard's message stands.
Compiler::Attempt Compiler::try_newer_standards(const std::string& name, const Source& source,
                                                Sandbox& sandbox, const Variant& variant,
                                                Attempt failed) {
  const Language& language = *source.language;
  if (language.compile.empty() || language.newer_standards.empty() ||
      source.has_chosen_standard() || failed.needs_rerun) {
    return failed;
  }
  // Most failures are plain mistakes, and one quick look tells that no standard will help.
  const auto others = other_standards_for(source);
  Compilation newest(source, toolchain(language), variant);
  newest.change({.add = {others.back().flag}});
  if (has_same_first_error(std::move(newest), failed.message, sandbox)) return failed;

  for (const auto& standard : others) {
    Variant newer = variant;
    newer.flags.add.push_back(standard.flag);
    auto attempt = compile(name, source, sandbox, newer,
                           fmt::format("the source needs {}, so it was compiled with {}",
                                       standard.name, standard.flag));
    if (attempt.entry || attempt.needs_rerun) return attempt;
    failed.is_repeatable = failed.is_repeatable && attempt.is_repeatable;
  }
  return failed;
}

void Compiler::require_running(const Language& language, Sandbox& sandbox) {
  if (language.hello.empty()) return;
  const auto hello = build(source_from_text(language, language.hello), sandbox);
  const Limits generous = language.allowance.apply({.cpu = 10s, .memory = mebibytes(512)});
  const auto run = hello.program ? hello.program->run(sandbox, generous, "") : Run();
  if (run.stats.succeeded() && contains(lower(run.output.view()), "hello")) return;
  require_no_host_fault(run.stats, generous, sandbox.scratch());
  throw HostError(
      "not even a hello-world program runs in " + language.name,
      fmt::format("check the language in config/languages.yaml (does its `read` list all that it "
                  "needs?), and that {} works outside the grader. It says: {}",
                  language.package.empty() ? "it" : language.package,
                  cut_short(hello.message + run.stats.errors + std::string(run.output.view()))));
}

// A broken installation fails on every source, which is not the author's fault. It may have broken
// since the cache was filled, so unless `is_plainly_at_work` the hello-world is compiled again.
void Compiler::require_working(const Language& language, bool is_plainly_at_work,
                               Sandbox& sandbox) {
  {
    const std::lock_guard lock(mutex_);
    if (language.hello.empty() || contains(working_languages_, language.name)) return;
  }
  const auto hello = source_from_text(language, language.hello);
  if (const auto known = known_attempt(key(hello)); is_plainly_at_work && known && known->entry)
    return;
  const auto attempt = compile(key(hello), hello, sandbox, {});
  if (!attempt.entry && rejects_standard(attempt.message)) {
    throw MissingTool(
        toolchain(language).compiler + " does not know the standard of " + language.name,
        "install a newer compiler, or choose another language");
  }
  if (!attempt.entry) {
    throw HostError(
        toolchain(language).compiler + " cannot compile even a hello-world program",
        fmt::format("check the language's `compile` and `hello` in config/languages.yaml, and that "
                    "{} works outside the grader. It says: {}",
                    language.package.empty() ? "it" : language.package,
                    cut_short(errors_first(attempt.message))));
  }
  const std::lock_guard lock(mutex_);
  working_languages_.push_back(language.name);
}

}  // namespace grader::engine
