// Reads the program that a path names.
#pragma once

#include <map>

#include "base/encoding.hpp"
#include "engine/language/source.hpp"
#include "submission/own_setup.hpp"

namespace grader::submission {

// All the files that a program may see, as files_of chooses them.
struct FileList {
  struct Entry {
    std::string name;
    fs::path origin;
    engine::FileKind kind;
  };
  std::vector<Entry> files{};
  std::size_t starts = 1;   // how many of the first are compiled, whether or not they are used
  std::string folder{};     // what was taken off the front of their names
  bool keeps_name = false;  // even if it is a lone source, since a driver imports it by that name
};

struct SourceOptions {
  const engine::Language* language = nullptr;  // by default, from the extension
  std::vector<fs::path> include_path{};
  // One of the problem's own programs: it may include any file, wherever that is. A submission
  // gets files only from its own folder or below, through no link that leads out.
  bool trusted = false;
  // Tests, references and the like, which a submission does not get even from its own folder.
  std::vector<fs::path> hidden{};
  Encoding encoding{};  // its problem's
  // If set, even a trusted program gets only what lies in this folder or on the include path.
  fs::path fence{};
  std::map<fs::path, std::string> generated{};  // headers that are not on the disk, by their place
  std::string entry{};            // the file or the class that starts it, where that is given
  std::optional<OwnSetup> own{};  // for a program that the user named, outside grading
  Strings submit{};               // the names of the only sources to take, from its folder
};

// Whether a program that is held to `fence` may have the file. Hidden files are never in it.
bool is_in_fence(const fs::path& file, const fs::path& fence);

// A folder is one person's program. A file may lie among other people's, so it gets only what it
// includes, and no other source. Throws InputError.
engine::Source load_source(const fs::path& path, const engine::Languages& languages,
                           const SourceOptions& options);

// `options` must name the language. Throws InputError, which does not name the program.
engine::Source load_source(const FileList& list, const SourceOptions& options);

// Where a trusted program's #include is looked for, in order. `base` is the program's folder.
std::vector<fs::path> include_places(const std::string& name, bool quoted, const fs::path& includer,
                                     const fs::path& base, std::vector<fs::path> include_path);

}  // namespace grader::submission
