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

[[noreturn]] void refuse_ambiguous(const Source& source, const Strings& candidates) {
  throw InputError(fmt::format(
      "{}: a folder is one program, and it is unclear whether {} starts this one; call that one "
      "Main, or name the files one by one to judge them apart",
      source.path, join(candidates, " or ")));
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
    // A folder for each, since two files may want one name.
    file.name = (source.files.size() > 1 ? fmt::format("file-{}/", i) : "") + type + ".java";
    for (const auto& name : outline.main_classes) {
      const int rank = name == "Main" ? 2 : name == outline.public_type ? 1 : 0;
      mains.push_back(name);
      if (rank == best_rank && i != main_file) tied = true;
      if (rank <= best_rank) continue;
      best_rank = rank;
      main_file = i;
      tied = false;
      source.entry = outline.package.empty() ? name : outline.package + "." + name;
    }
  }
  if (tied) refuse_ambiguous(source, mains);
  if (source.entry.empty()) source.entry = "Main";  // the launch fails, as on any judge
  put_first(source, main_file);
}

bool is_imported(const SourceFile& module, const Source& source) {
  const auto path = fs::path(module.name);
  if (path.has_parent_path()) return true;
  return std::any_of(source.files.begin(), source.files.end(), [&](const SourceFile& other) {
    const auto lines = split_lines(other.text);
    return std::any_of(lines.begin(), lines.end(), [&](std::string_view line) {
      line = trim(line);
      return (line.starts_with("import ") || line.starts_with("from ")) &&
             contains(split_words(replace_all(line, ",", " ")), path.stem().native());
    });
  });
}

// The first test that leaves exactly one file decides.
void choose_main_file(Source& source) {
  const std::vector<std::function<bool(const SourceFile&)>> tests = {
      [](const SourceFile&) { return true; },
      [](const SourceFile& file) {
        return contains({"main", "__main__"}, lower(fs::path(file.name).stem().native()));
      },
      [&](const SourceFile& file) { return !is_imported(file, source); },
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
  refuse_ambiguous(source, names);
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
