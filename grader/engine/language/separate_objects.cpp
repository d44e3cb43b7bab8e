#include "engine/language/separate_objects.hpp"

#include <algorithm>
#include <set>

#include "engine/language/source_scan.hpp"

namespace grader::engine {
namespace {

// By the last part of their names, which takes more than the compiler will, and never less.
void add_what_it_includes(const Source& whole, Source& part) {
  std::set<std::string> taken{part.files.front().name};
  for (std::size_t i = 0; i < part.files.size(); ++i) {
    for (const auto& include : includes_in(std::string(part.files[i].text))) {
      const auto wanted = lower(fs::path(replace_all(include.name, "\\", "/")).filename().native());
      for (const auto* some : {&whole.files, &whole.extras}) {
        for (const auto& file : *some) {
          if (lower(fs::path(file.name).filename().native()) != wanted ||
              !taken.insert(file.name).second)
            continue;
          part.files.push_back(file);
          part.files.back().compiled = false;
        }
      }
    }
  }
}

}  // namespace

std::vector<Source> object_sources(const Source& source) {
  std::vector<Source> parts;
  if (!source.compiles_separately) return parts;
  FlagChange flags = source.flags;
  std::erase_if(flags.add, [&](const std::string& word) {
    return word == "-x" || word == "none" || word.starts_with("-l") ||
           std::ranges::count(source.files_in_place, word, &SourceFile::name) > 0;
  });
  flags.add.emplace_back("-c");
  for (const auto& file : source.files) {
    if (!file.compiled) continue;
    parts.push_back({.path = source.path,
                     .language = source.language,
                     .files = {file},
                     .standard = source.standard,
                     .flags = flags});
    add_what_it_includes(source, parts.back());
  }
  return parts;
}

void link_instead(const std::vector<fs::path>& objects, Compilation& compilation) {
  auto& words = compilation.command.arguments;
  auto object = objects.begin();
  for (const auto& file : compilation.source.files) {
    if (!file.compiled) continue;
    const auto place = std::ranges::find(words, file.name);
    *place = *object;
    words.insert(place, {"-x", "none"});
    compilation.command.readable.push_back(*object++);
  }
}

}  // namespace grader::engine
