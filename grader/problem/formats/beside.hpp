// Finds the tests that lie beside sources, in a repository or in one folder. Reads no file.
#pragma once

#include <compare>

#include <functional>
#include <map>
#include <set>

#include "base/text.hpp"

namespace grader::problem {

// Paths are from the root.
struct BesideTest {
  std::string name{}, input{};
  std::string answer{};  // empty if it has none

  // NOLINTNEXTLINE(modernize-use-nullptr): it takes the 0 in a comparison for a pointer
  auto operator<=>(const BesideTest&) const = default;
};
using BesideTests = std::vector<BesideTest>;

bool is_test_folder(std::string_view name);  // "tests", "samples"

class TestsBeside {
 public:
  TestsBeside() = default;
  // `sources` may be solutions, and `files` may be tests.
  TestsBeside(const Strings& sources, const Strings& files);

  struct Found {
    BesideTests tests{};    // either all have an answer, or none has
    std::string why_not{};  // if there are tests that cannot judge it
    // These are set only by `of_named`.
    std::string checker{};   // a source that is called one
    Strings unanswered{};    // inputs that were left out
    bool is_shared = false;  // the folder holds several problems
  };
  // For a source that was merely found, so any doubt leaves it without tests. It need not be among
  // `sources`.
  Found of(const std::string& source) const;
  // For one that the user named. Only names such as a.cpp and b.cpp tell of several problems.
  Found of_named(const std::string& source) const;
  const std::set<std::string>& files() const { return files_; }

 private:
  struct Folder {
    std::map<std::string, BesideTests> tests{};  // by the stem that they are named after, if any
    std::set<std::string> stems{};               // of its solutions, as name_key gives them
    std::set<std::string> labels{};              // the first words of those
    std::string checker{};
  };
  using Folders = std::map<std::string, Folder>;
  Folders::const_iterator folder_of(const std::string& source) const;

  Folders folders_;
  std::set<std::string> files_;
};

}  // namespace grader::problem
