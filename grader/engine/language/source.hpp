// A program's files, read into memory under the names that the compiler will see.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/encoding.hpp"
#include "engine/language/language.hpp"

namespace grader::engine {

enum class FileKind { Source, Header, Data };

struct SourceFile {
  std::string name;   // as compiled, relative to the scratch folder
  std::string shown;  // as its author knows it; empty if we made it
  std::string text;
  bool compiled = false;     // false for what the compiler finds by itself, such as a header
  bool is_included = false;  // the problem added it, so it is not for students to read
  FileKind kind = FileKind::Source;
  fs::path origin{};  // where it was read, if on the disk

  bool is_shared() const;  // a header from the search path, which is in Source::kIncludeFolder
};

struct Source {
  static constexpr Bytes kMaxFileSize = mebibytes(4);
  static constexpr Bytes kMaxTotalSize = mebibytes(16);
  static constexpr std::size_t kMaxFiles = 500;
  // Where headers from the search path are put; the compiler finds them through CPATH.
  static constexpr std::string_view kIncludeFolder = ".include";
  // The same for the user's own library. It lies deeper, so that its headers can include "../x.h".
  static constexpr std::string_view kLibraryFolder = ".include/.1/.2/.3";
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

  std::string
      standard{};         // a flag such as -std=gnu17 to try first, if its problem's format has one
  bool may_fork = false;  // its problem's driver starts processes
  bool compiles_separately = false;  // if that is quicker; see separate_objects.hpp

  // The rest is for a program that its own author runs (see submission::OwnSetup). Coursework uses
  // `flags` and `files_in_place` too.
  bool is_own = false;
  FlagChange flags{};
  // Included by an absolute path, so the compiler reads them where they are.
  std::vector<SourceFile> files_in_place{};
  // What to do about each #include that was not found or not allowed, by the name in it.
  std::map<std::string, std::string> include_remedies{};

  bool has_chosen_standard() const;
  // Those of `include_remedies` that a compiler's message calls for.
  Strings remedies_for(std::string_view errors) const;
  Strings included_names() const;  // as messages show them
};

// A program of one file that we wrote ourselves, such as a hello-world.
Source source_from_text(const Language& language, const std::string& text);

}  // namespace grader::engine
