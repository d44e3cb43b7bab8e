#include "compile/source_folder.hpp"

#include <fmt/core.h>

#include "base/error.hpp"

namespace grader {
namespace {

constexpr std::size_t kMaxEntries = 50'000;
constexpr int kMaxDepth = 24;

// CMake's and virtualenv's own files hold programs with a main function too.
bool is_generated(const fs::path& folder) {
  return folder.filename() == "CMakeFiles" || is_file(folder / "CMakeCache.txt") ||
         is_file(folder / "pyvenv.cfg");
}

void walk(const fs::path& top, const fs::path& relative, int depth, std::size_t& entries,
          std::vector<fs::path>& files) {
  for (const auto& entry : list_folder(top / relative)) {
    if (++entries > kMaxEntries || depth > kMaxDepth) {
      throw InputError(
          fmt::format("{}: the folder has over {} files or {} levels; give only the program's own",
                      top.string(), kMaxEntries, kMaxDepth));
    }
    auto name = relative / entry.filename();
    if (!is_folder(entry)) {
      files.push_back(std::move(name));
    } else if (!fs::is_symlink(entry) && !is_generated(entry)) {
      walk(top, name, depth + 1, entries, files);
    }
  }
}

}  // namespace

std::vector<fs::path> files_below(const fs::path& folder) {
  std::vector<fs::path> files;
  std::size_t entries = 0;
  walk(folder, "", 0, entries, files);
  return files;
}

const Language& language_of(const fs::path& folder, const std::vector<fs::path>& files,
                            const Languages& languages) {
  Strings names;
  for (const auto& file : files) {
    const Language* language = languages.of_file(file);
    if (language != nullptr && !contains(names, language->name)) names.push_back(language->name);
  }
  if (names.empty()) {
    throw InputError(folder.string() +
                     ": the folder holds no source file; name a file, or pass --language");
  }
  if (names.size() > 1) {
    throw InputError(
        fmt::format("{}: a folder is one program, but this one mixes {}; name its files one by "
                    "one, or choose with --language",
                    folder.string(), join(names, " and ")));
  }
  return languages.named(names.front());
}

bool is_part_of_program(const fs::path& file, const Language& language,
                        const Languages& languages) {
  // IDEs add these. They compile only under their own names, and a class path ignores them.
  if (contains({"module-info.java", "package-info.java"}, file.filename().native())) return false;
  // A variant such as cpp20 claims no extension, but takes those of the language it extends.
  const Language* own = languages.of_file(file);
  return language.is_source(file) ||
         (own != nullptr && own->file_extension == language.file_extension);
}

}  // namespace grader
