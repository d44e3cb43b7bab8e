#include "compile/layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "base/error.hpp"
#include "compile/scanning.hpp"

namespace grader {
namespace {

void put_first(Source& source, std::size_t index) {
  const auto first = source.files.begin();
  std::rotate(first, first + index, first + index + 1);
}

[[noreturn]] void refuse_ambiguous(const Source& source, Strings candidates) {
  constexpr std::size_t kMostShown = 8;
  if (candidates.size() > kMostShown) {
    candidates.resize(kMostShown);
    candidates.emplace_back("another");
  }
  throw InputError(fmt::format(
      "{}: a folder is one program, and it is unclear whether {} starts this one; call that one "
      "Main, or name the files one by one to judge them apart",
      source.path, join(candidates, " or ")));
}

// Of several classes with a main method, the highest starts the program.
int rank_of(const std::string& name, const std::string& public_type, const std::string& stem) {
  if (name == "Main") return 3;
  if (name == public_type || (public_type.empty() && name == stem)) return 2;
  return contains(name, "$") ? 0 : 1;
}

void arrange_java(Source& source) {
  constexpr std::size_t kLongestName = 200;
  Strings mains;
  std::size_t main_file = 0;
  int best_rank = -1;
  bool tied = false;
  for (std::size_t i = 0; i < source.files.size(); ++i) {
    auto& file = source.files[i];
    const auto outline = outline_java(file.text);
    const auto type = outline.public_type.empty() || outline.public_type.size() > kLongestName
                          ? "Main"
                          : outline.public_type;
    const auto start_at = [&](const std::string& name) {
      main_file = i;
      source.entry = outline.package.empty() ? name : outline.package + "." + name;
    };
    // Failing a static main, the launcher decides: from Java 25 it takes other forms too.
    if (best_rank < 0 && (i == 0 || outline.public_type == "Main")) start_at(type);
    const std::string stem = fs::path(file.shown).stem();
    // A folder for each, since two files may want one name.
    file.name = (source.files.size() > 1 ? fmt::format("file-{}/", i) : "") + type + ".java";
    for (const auto& name : outline.main_classes) {
      const int rank = rank_of(name, outline.public_type, stem);
      mains.push_back(name);
      if (rank == best_rank && i != main_file) tied = true;
      if (rank <= best_rank) continue;
      best_rank = rank;
      tied = false;
      start_at(name);
    }
  }
  if (tied) refuse_ambiguous(source, std::move(mains));
  put_first(source, main_file);
}

bool is_called_main(const SourceFile& file) {
  return contains({"main", "__main__"}, lower(fs::path(file.name).stem().native()));
}

// The first test that leaves exactly one file decides.
void choose_main_file(Source& source) {
  std::set<std::string> imported;
  for (const auto& file : source.files) imported.merge(python_imports(file.text));
  const std::vector<std::function<bool(const SourceFile&)>> tests = {
      [](const SourceFile&) { return true; },
      is_called_main,
      [&](const SourceFile& file) {
        const fs::path path = file.name;
        return !path.has_parent_path() && !imported.contains(path.stem()) &&
               !trim(file.text).empty();
      },
      [](const SourceFile& file) { return contains(file.text, "__main__"); },
  };
  for (const auto& test : tests) {
    if (std::count_if(source.files.begin(), source.files.end(), test) != 1) continue;
    put_first(source,
              std::find_if(source.files.begin(), source.files.end(), test) - source.files.begin());
    return;
  }
  Strings names;
  for (const auto& file : source.files) names.push_back(file.shown);
  refuse_ambiguous(source, std::move(names));
}

// Headers of a trusted program may lie above it; move everything down until none does.
void sink_below_headers(Source& source) {
  std::string prefix;
  const auto climbs = [&](const SourceFile& file) {
    return fs::path(prefix + file.name).lexically_normal().native().starts_with("../");
  };
  while (std::any_of(source.files.begin(), source.files.end(), climbs)) prefix += "down/";
  for (auto& file : source.files) {
    if (file.name.starts_with(Source::kIncludeFolder)) continue;
    file.name = fs::path(prefix + file.name).lexically_normal();
  }
}

}  // namespace

void overlay(Source& source, std::vector<SourceFile> added, const std::string& stem) {
  const Language& language = *source.language;
  auto& files = source.files;
  const auto is_compiled = [](const SourceFile& file) { return file.compiled; };
  if (language.layout != Layout::Java &&
      std::count_if(files.begin(), files.end(), is_compiled) == 1) {
    auto& lone = *std::find_if(files.begin(), files.end(), is_compiled);
    lone.name = fs::path(lone.name).replace_filename(
        (stem.empty() ? printable(fs::path(lone.shown).stem().native()) : stem) +
        language.file_extension);
  }
  std::erase_if(files, [&](const SourceFile& own) {
    // Java goes by the class, since the file's name is often Main whatever it holds.
    const auto name =
        language.layout == Layout::Java ? outline_java(own.text).public_type + ".java" : own.name;
    return std::any_of(added.begin(), added.end(),
                       [&](const SourceFile& file) { return file.name == name; });
  });

  const bool is_only_one =
      !stem.empty() && std::count_if(added.begin(), added.end(), is_compiled) == 1;
  for (auto& file : added) {
    bool starts =
        file.compiled && language.layout != Layout::C && (is_only_one || is_called_main(file));
    if (language.layout == Layout::Java && file.compiled) {
      Source alone{.language = &language, .files = {file}};
      arrange_java(alone);
      file.name =
          fs::path("included") / fs::path(file.name).replace_filename(alone.files.front().name);
      // A student's file without a public class is called Main.java too.
      const auto is_namesake = [&](const SourceFile& own) { return own.shown == file.shown; };
      if (std::any_of(files.begin(), files.end(), is_namesake)) file.shown = file.name;
      starts = !outline_java(file.text).main_classes.empty();
      if (starts) source.entry = alone.entry;
    }
    files.insert(starts ? files.begin() : files.end(), std::move(file));
  }
  if (language.layout != Layout::C) return;
  std::set<std::string> included;
  for (const auto& file : files) {
    for (const auto& include : includes_in(file.text)) {
      included.insert((fs::path(file.name).parent_path() / include.name).lexically_normal());
    }
  }
  for (auto& file : files) file.compiled = file.compiled && !included.contains(file.name);
}

void arrange(Source& source, bool from_folder) {
  const Language& language = *source.language;
  if (language.layout == Layout::Java) return arrange_java(source);
  if (!from_folder) {
    source.files.front().name = "Main" + language.file_extension;
  } else if (language.layout != Layout::C) {
    choose_main_file(source);
  }
  for (auto& file : source.files) file.name = printable(file.name);
  sink_below_headers(source);
}

}  // namespace grader
