#include "engine/language/compilation.hpp"

#include <algorithm>

#include "base/log.hpp"
#include "engine/language/outline.hpp"

namespace grader::engine {
namespace {

bool starts_with_any(std::string_view word, std::initializer_list<std::string_view> starts) {
  return std::any_of(starts.begin(), starts.end(),
                     [&](std::string_view start) { return word.starts_with(start); });
}

// Not those that name files, choose the linker or record where things were compiled.
bool is_known_flag(std::string_view flag) {
  if (starts_with_any(flag, {"-flto", "-fuse-", "-fprofile", "-fplugin", "-fmodule", "-fsanitize",
                             "-Wl,", "-Wp,", "-Wa,", "-Werror"})) {
    return false;
  }
  return contains({"-pipe", "-pthread", "-pedantic", "-w", "-s"}, flag) ||
         (flag.size() > 2 && starts_with_any(flag, {"-O", "-D", "-U", "-W", "-f", "-m", "-std="}));
}

}  // namespace

Compilation::Compilation(Source original, const Toolchain& tools, const Variant& variant)
    : source(std::move(original)), is_hurried(variant.is_hurried) {
  source.files.insert(source.files.end(), variant.extra_files.begin(), variant.extra_files.end());
  command = {.arguments = expand_command(source.language->compile, tools.compiler, source, ""),
             .readable = tools.readable,
             .environment = tools.environment,
             .limits = source.language->compile_limits,
             .forking = Forking::Free,
             .permits = source.language->permits};
  command.executable = command.arguments.front();
  command.environment.push_back(
      fmt::format("CPATH={}:{}", Source::kLibraryFolder, Source::kIncludeFolder));
  for (const auto& file : source.files_in_place) command.readable.push_back(file.name);
  if (source.language->layout == Layout::C) {
    command.environment.push_back(fmt::format("SUNPRO_DEPENDENCIES={}", kFilesRead));
    // Huge pages for the heap save a fifth of a static link's time.
    command.environment.emplace_back("GLIBC_TUNABLES=glibc.malloc.hugetlb=1");
  }
  const auto is_on_path = [](const SourceFile& file) {
    return file.name.starts_with(Source::kSourcePath);
  };
  if (std::any_of(source.files.begin(), source.files.end(), is_on_path))
    change({.add = {"-sourcepath", std::string(Source::kSourcePath)}});
  if (!source.standard.empty()) change({.add = {source.standard}});
  change(source.flags);
  change(variant.flags);
}

void Compilation::change(const FlagChange& flags) {
  auto& words = command.arguments;
  std::erase_if(words, [&](const std::string& word) { return contains(flags.remove, word); });
  words.insert(words.end(), flags.add.begin(), flags.add.end());
}

void Compilation::start_with(const fs::path& origin, const std::string& name) {
  std::error_code missing;
  for (const auto& entry : fs::recursive_directory_iterator(origin / name, missing)) {
    if (entry.is_regular_file())
      command.files.emplace_back(entry.path().lexically_relative(origin), entry.path());
  }
}

bool Compilation::retry_after(std::string_view message) {
  const auto before = command.arguments;
  for (const auto& [when, flags] : source.language->retries) {
    const bool applied = !flags.add.empty() && contains(before, flags.add.front());
    if (!applied && when.find(message)) change(flags);
  }
  return command.arguments != before || link_extras(message) || hide_own_main(message);
}

// Our scan may have missed a source that is needed, and the linker knows better.
bool Compilation::link_extras(std::string_view message) {
  static const Pattern missing("undefined (reference to|symbol)");
  auto& words = command.arguments;
  const auto size = words.size();
  if (!missing.find(message)) return false;
  for (auto& file : source.extras) {
    // Among the other sources, since libraries must come after them.
    const auto place = std::find_if(words.begin(), words.end(), [&](const std::string& word) {
      return std::any_of(source.files.begin(), source.files.end(),
                         [&](const SourceFile& used) { return word.ends_with(used.name); });
    });
    if (std::exchange(file.compiled, false)) words.insert(place, "./" + file.name);
  }
  return words.size() > size;
}

// A student who tried out their function may have left the main in, though the driver has one.
bool Compilation::hide_own_main(std::string_view message) {
  static const Pattern twice(
      "(multiple definition|redefinition|conflicting (types|declaration)|duplicate symbol).*"
      "[^a-zA-Z0-9_]main\\b");
  constexpr std::string_view kRenaming = "#define main students_main\n#line 1\n";
  const auto has_main = [&](const SourceFile& file) {
    return outline_text(file.text, *source.language).has_main;
  };
  const auto is_driver = [&](const SourceFile& file) { return file.is_included && has_main(file); };
  if (!twice.find(message) || std::none_of(source.files.begin(), source.files.end(), is_driver))
    return false;
  bool changed = false;
  for (auto* some : {&source.files, &source.extras}) {
    for (auto& file : *some) {
      if (file.is_included || file.text.starts_with(kRenaming) || !has_main(file)) continue;
      file.text = fmt::format("{}{}\n#undef main\n", kRenaming, file.text);
      changed = true;
    }
  }
  return changed;
}

Run Compilation::run(Sandbox& sandbox) const {
  log::debug("compiling {}: {}", source.path, join(command.arguments, " "));
  const auto lay_out = [&](const fs::path& scratch) {
    // A header that is reached by two paths must stay one file, or `#pragma once` would not hold.
    std::map<fs::path, fs::path> first_copies;
    for (const auto* some : {&source.files, &source.extras}) {
      for (const auto& file : *some) {
        const auto place = scratch / file.name;
        if (file.kind == FileKind::Header && !file.origin.empty()) {
          const auto [first, is_new] = first_copies.emplace(real_path(file.origin), place);
          make_folders(place.parent_path());
          if (!is_new && ::link(first->second.c_str(), place.c_str()) == 0) continue;
        }
        write_file(place, file.text, source.language->forks);
      }
    }
  };
  return sandbox.run(command, "", {.prepare = lay_out});
}

bool only_warns(std::string_view flag) { return flag == "-Wall" || flag == "-Wextra"; }

std::optional<KnownCompileCommand> as_known_command(const Compilation& compilation) {
  const Source& source = compilation.source;
  const Command& command = compilation.command;
  const std::string name = fs::path(command.executable).filename();
  const bool is_clang = contains(name, "clang");
  if (source.language->layout != Layout::C || !source.language->environment.empty() ||
      !(is_clang || contains(name, "g++") || contains(name, "gcc"))) {
    return std::nullopt;
  }
  KnownCompileCommand known{.is_gcc = !is_clang, .is_cpp = contains(name, "++")};
  const auto& words = command.arguments;
  for (std::size_t i = 1; i < words.size(); ++i) {
    const auto& word = words[i];
    const auto is_it = [&](const SourceFile& file) { return file.name == word; };
    if ((word == "-x" || word == "-o") && i + 1 < words.size()) {
      ++i;
      if (word == "-x") known.is_cpp = words[i] == "c++";
    } else if (word == "-static") {
      known.is_static = true;
    } else if (is_known_flag(word)) {
      if (!only_warns(word)) known.flags.push_back(word);
    } else if (!contains({"-lm", "-c"}, word) &&
               std::none_of(source.files.begin(), source.files.end(), is_it)) {
      return std::nullopt;
    }
  }
  return known;
}

}  // namespace grader::engine
