// A program's files, read into memory under the names that the compiler will see.
#pragma once

#include <string>
#include <vector>

#include "base/encoding.hpp"
#include "compile/language.hpp"

namespace grader {

enum class FileKind { Source, Header, Data };

struct SourceFile {
  std::string name;   // as compiled, relative to the scratch folder
  std::string shown;  // as its author knows it; empty if we made it
  std::string text;
  bool compiled = false;     // false for what the compiler finds by itself, such as a header
  bool is_included = false;  // the problem added it, so it is not for students to read
  FileKind kind = FileKind::Source;
};

struct Source {
  static constexpr Bytes kMaxFileSize = mebibytes(4);
  static constexpr Bytes kMaxTotalSize = mebibytes(16);
  static constexpr std::size_t kMaxFiles = 500;
  // Where headers from the search path are put; the compiler finds them through CPATH.
  static constexpr std::string_view kIncludeFolder = ".include";
  // Where the files of a Java program are put, by package, if it has several.
  static constexpr std::string_view kSourcePath = ".sources";

  std::string path{};  // as the user gave it
  const Language* language = nullptr;
  std::vector<SourceFile> files{};  // the code that it is seen to use, the main file first
  std::string entry{};              // the class that starts a Java program
  bool is_complete = false;         // whether its problem has added its own files
  std::string assumed_encoding{};   // empty if its files are Unicode, or their encoding was named
  // The author's other files and data, which the compiler or the program may still ask for. Those
  // marked `compiled` are linked only if something is missing without them.
  std::vector<SourceFile> extras{};

  Strings included_names() const;  // as messages show them
};

// All the files that a program may see, as files_of chooses them.
struct FileList {
  struct Entry {
    std::string name;
    fs::path origin;
    FileKind kind;
  };
  std::vector<Entry> files{};
  std::size_t starts = 1;  // how many of the first are compiled, whether or not they are used
  std::string folder{};    // what was taken off the front of their names
};

struct SourceOptions {
  const Language* language = nullptr;  // by default, from the extension
  std::vector<fs::path> include_path{};
  // One of the problem's own programs: it may include any file, wherever that is. A submission
  // gets files only from its own folder or below, through no link that leads out.
  bool trusted = false;
  // Tests, references and the like, which a submission does not get even from its own folder.
  std::vector<fs::path> hidden{};
  Encoding encoding{};  // its problem's
};

// A folder is one person's program. A file may lie among other people's, so it gets only what it
// includes, and no other source. Throws InputError.
Source load_source(const fs::path& path, const Languages& languages, const SourceOptions& options);
// `options` must name the language. Throws InputError, which does not name the program.
Source load_source(const FileList& list, const SourceOptions& options);

Source source_from_text(const Language& language, const std::string& text);

// Where a trusted program's #include is looked for, in order. `base` is the program's folder.
std::vector<fs::path> include_places(const std::string& name, bool quoted, const fs::path& includer,
                                     const fs::path& base, std::vector<fs::path> include_path);

}  // namespace grader
