#include "problem/formats/kattis/scripts.hpp"

#include <algorithm>
#include <set>

#include "base/encoding.hpp"
#include "base/pattern.hpp"
#include "engine/language/source.hpp"

namespace grader::problem::kattis {
namespace {

// From a file's name to its text.
using Rewritten = std::map<fs::path, std::string>;

std::string script_text(const fs::path& file) {
  if (fs::file_size(file) > engine::Source::kMaxFileSize.count) return {};
  return decode_text(read_user_file(file, "script", engine::Source::kMaxFileSize).view())
      .value_or("");
}

// The words of a script's only command, with its own folder's path left out. None if it has more.
Strings only_command(std::string script) {
  for (const auto* own : {"$(dirname \"$0\")/", "$(dirname $0)/", "`dirname $0`/", "\"", "\\\n"}) {
    script = replace_all(script, own, "");
  }
  Strings command;
  for (const auto line : split_lines(script)) {
    auto words = split_words(line);
    if (words.empty() || words[0].starts_with('#') || words == Strings{"set", "-e"}) continue;
    if (!command.empty()) return {};
    if (words[0] == "exec") words.erase(words.begin());
    for (auto& word : words) command.push_back(word.starts_with("./") ? word.substr(2) : word);
  }
  return command;
}

bool is_c_source(const fs::path& file) {
  return contains({".c", ".cc", ".cpp", ".cxx", ".c++", ".C"}, file.extension().native());
}

std::optional<Rewritten> sources_of_build(const fs::path& folder) {
  static const Pattern harmless(
      "^-(O[0-3s]?|W[-a-z=]*|w|g|s|std=[a-z+0-9]+|static|pipe|lm|pedantic|I\\.)$");
  static const Pattern macro("^-D([A-Za-z_][A-Za-z0-9_]*)(=([A-Za-z0-9_.]+))?$");
  const auto command = only_command(script_text(folder / "build"));
  if (command.empty()) return std::nullopt;
  const bool as_cpp = contains({"g++", "c++", "clang++"}, command[0]);
  if (!as_cpp && !contains({"gcc", "cc", "clang"}, command[0])) return std::nullopt;
  std::string macros;
  std::set<fs::path> sources;
  bool makes_run = false;
  for (std::size_t i = 1; i < command.size(); ++i) {
    const auto& word = command[i];
    if (word == "-o" && i + 1 < command.size()) {
      makes_run = command[++i] == "run";
    } else if (macro.find(word)) {
      macros +=
          "#define " +
          (contains(word, "=") ? replace_all(word.substr(2), "=", " ") : word.substr(2) + " 1") +
          "\n";
    } else if (!harmless.find(word)) {
      bool matched = false;
      for (const auto& file : entries_of(folder)) {
        if (!is_c_source(file) ||
            (word != file.filename() && word != "*" + file.extension().string()))
          continue;
        sources.insert(file);
        matched = true;
      }
      if (!matched) return std::nullopt;
    }
  }
  if (!makes_run || sources.empty()) return std::nullopt;
  Rewritten rewritten;
  for (const auto& file : files_within(folder)) {
    auto name = file.lexically_relative(folder);
    if (sources.contains(file)) {
      if (as_cpp && name.extension() == ".c") name += ".cpp";
      rewritten[name] = macros + "#line 1\n" + script_text(file);
    } else if (!is_c_source(file) && !contains({".py", ".java"}, file.extension().native())) {
      rewritten[name] = script_text(file);
    }
  }
  return rewritten;
}

std::optional<Rewritten> sources_of_run(const fs::path& folder) {
  const auto script = script_text(folder / "run");
  fs::path main = "run";
  if (!script.starts_with("#!") || !contains(script.substr(0, script.find('\n')), "python3")) {
    const auto command = only_command(script);
    if (command.size() != 3 || !contains({"python3", "pypy3"}, command[0]) || command[2] != "$@" ||
        contains(command[1], "/") || !is_file(folder / command[1])) {
      return std::nullopt;
    }
    main = command[1];
  }
  Rewritten rewritten;
  for (const auto& file : files_within(folder)) {
    const auto name = file.lexically_relative(folder);
    if (name == main || name.extension() != ".py") continue;
    if (contains({"main.py", "__main__.py"}, lower(name.native()))) return std::nullopt;
    rewritten[name] = script_text(file);
  }
  rewritten["main.py"] = script_text(folder / main);
  return rewritten;
}

}  // namespace

bool has_scripts(const fs::path& program) {
  return is_file(program / "build") || is_file(program / "run");
}

std::optional<fs::path> without_scripts(PackageFiles& files, const fs::path& program,
                                        const fs::path& role) {
  if (!has_scripts(program)) return program;
  const auto sources =
      is_file(program / "build") ? sources_of_build(program) : sources_of_run(program);
  if (!sources) return std::nullopt;
  const auto copy = files.scratch(role / program.filename());
  for (const auto& [name, text] : *sources) {
    if (name != "build" && name != "run") write_file(copy / name, text);
  }
  return copy;
}

}  // namespace grader::problem::kattis
