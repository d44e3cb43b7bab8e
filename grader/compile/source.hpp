// A program's files, read into memory under the names that the compiler will see.
#pragma once

#include <string>
#include <vector>

#include "base/encoding.hpp"
#include "compile/language.hpp"

namespace grader {

struct SourceFile {
  std::string name;   // as compiled, relative to the scratch folder
  std::string shown;  // as its author knows it
  std::string text;
  bool compiled = false;     // false for a header
  bool is_included = false;  // the problem added it, so it is not for students to read
};

struct Source {
  static constexpr Bytes kMaxFileSize = mebibytes(4);
  static constexpr Bytes kMaxTotalSize = mebibytes(16);
  static constexpr std::size_t kMaxFiles = 500;
  // Where headers from the search path are put; the compiler finds them through CPATH.
  static constexpr std::string_view kIncludeFolder = ".include";

  std::string path{};  // as the user gave it
  const Language* language = nullptr;
  std::vector<SourceFile> files{};  // the main one first
  std::string entry{};              // the class that starts a Java program
  bool is_complete = false;         // whether its problem has added its own files
  std::string assumed_encoding{};   // empty if its files are Unicode, or their encoding was named

  Strings included_names() const;  // as messages show them
};

struct SourceOptions {
  const Language* language = nullptr;  // by default, from the extension
  std::vector<fs::path> include_path{};
  // One of the problem's own programs: it may include any file, wherever that is. A submission
  // gets only headers in its own folder or below, through no link that leads out.
  bool trusted = false;
  Encoding encoding{};  // its problem's
};

// A file with the local headers that it includes, or a folder. Throws InputError.
Source load_source(const fs::path& path, const Languages& languages, const SourceOptions& options);

Source source_from_text(const Language& language, const std::string& text);

}  // namespace grader
