// How people build the C and C++ programs that they run themselves: with their flags and their
// library. Grading uses none of this.
#pragma once

#include <optional>

#include "engine/language/source.hpp"

namespace grader::submission {

struct OwnSetup {
  std::vector<fs::path> include_path{};  // absolute
  Strings defines{};                     // NAME or NAME=VALUE; a later one replaces an earlier
  std::string standard{};                // as parse_standard gives it; empty for the language's
  std::optional<bool> is_local{};        // ONLINE_JUDGE and BOJ are not defined

  // Adds to its lists, and its other settings replace ours. Its folders are searched first.
  void override_with(const OwnSetup& other);
  engine::FlagChange flags_for(const engine::Language& language) const;
};

// These throw InputError.
std::string parse_standard(const std::string& text);  // "c++20", "gnu11", or "20" for GNU C++20
std::string parse_define(const std::string& text);

// The nearest folder at or above `folder` that is a git work tree's top. Empty if there is none.
fs::path repository_of(const fs::path& folder);

// Where one program may take headers from: the folders of the setup, and its git repository.
class Library {
 public:
  // Without `own_folder`, it has only the folders of the setup.
  Library(const OwnSetup& setup, const fs::path& own_folder);

  // Where to look for an #include that is not beside its includer, in order.
  std::vector<fs::path> places_of(const std::string& name) const;
  // Whether the file really lies in it, in no hidden folder.
  bool holds(const fs::path& file) const;
  // For an #include that was given no file. `refused` is one that it would have found.
  std::string remedy_for(const std::string& name, const fs::path& refused) const;

 private:
  std::vector<fs::path> named_;
  fs::path own_folder_, repository_;
};

}  // namespace grader::submission
