#include "intake/staging.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "compile/source_folder.hpp"
#include "intake/file_names.hpp"

namespace grader {
namespace {

// A name may outgrow the disk's limit on being converted to UTF-8.
fs::path fit_for_disk(const std::string& path) {
  constexpr std::size_t kLongestStem = 220;
  constexpr std::size_t kLongestExtension = 30;
  fs::path result;
  for (const auto& part : split_at(path, '/')) {
    const auto [stem, extension] = split_extension(part);
    result /= std::string(cut(stem, kLongestStem)).append(cut(extension, kLongestExtension));
  }
  return result;
}

void put_staged(const fs::path& folder, const fs::path& name, std::string_view bytes) {
  bool taken = is_folder(folder / name) || is_file(folder / name);
  for (auto above = name.parent_path(); !above.empty(); above = above.parent_path()) {
    taken = taken || is_file(folder / above);
  }
  if (taken) throw InputError("two of its files are called " + name.string() + "; rename one");
  write_file(folder / name, bytes);
}

}  // namespace

fs::path stage(const Assembly& program, const fs::path& folder, const Languages& languages) {
  const auto& main = program.main();
  const Language& language = *main.language;
  auto shared = folder_part(main.own()).size();
  for (const Piece* piece : program.pieces) {
    shared = std::min(shared, shared_folders(piece->own(), main.own()));
  }
  for (const auto& detour : program.detours) {
    shared = std::min(shared, shared_folders(detour.first, main.own()));
  }
  const bool alone = std::all_of(program.pieces.begin(), program.pieces.end(), [&](const Piece* p) {
    return p == &main || (p->is_header && folder_part(main.own()).size() == shared);
  });
  const auto place_of = [&](const Piece& piece) {
    auto name = fit_for_disk(piece.own().substr(shared));
    // In a folder only the language's own extensions are compiled: "util.c" beside "main.cpp".
    if (!alone && !piece.is_header && !is_part_of_program(name, language, languages)) {
      name += language.file_extension;
    }
    return name;
  };
  for (const Piece* piece : program.pieces) {
    const auto bytes = read_own_file(piece->claim->item->file);
    if (!bytes) throw InputError(piece->claim->item->name + " can no longer be read");
    put_staged(folder, place_of(*piece), bytes->view());
  }
  // Not a copy, which `#pragma once` would take for another file.
  for (const auto& [path, header] : program.detours) {
    const auto name = fit_for_disk(path.substr(shared));
    const auto target =
        (folder / place_of(*header)).lexically_relative((folder / name).parent_path());
    put_staged(folder, name, "#include \"" + target.string() + "\"\n");
  }
  auto path = alone ? folder / place_of(main) : folder;
  Source source;
  try {
    source = load_source(path, languages, {.language = &language});
  } catch (const InputError& error) {
    throw InputError(replace_all(replace_all(error.what(), folder.string() + "/", ""),
                                 folder.string() + ": ", ""));
  }
  if (!alone && language.layout != Layout::C && source.files.front().shown != place_of(main)) {
    throw InputError("it is unclear whether this or " + source.files.front().shown +
                     " starts the program; call that one Main");
  }
  return path;
}

}  // namespace grader
