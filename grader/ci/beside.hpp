// Finds the tests that lie beside a repository's sources. Reads no file.
#pragma once

#include <compare>

#include "ci/tree.hpp"

namespace grader::ci {

// Paths are from the root.
struct BesideTest {
  std::string name{}, input{};
  std::string answer{};  // empty if it has none

  // NOLINTNEXTLINE(modernize-use-nullptr): it takes the 0 in a comparison for a pointer
  auto operator<=>(const BesideTest&) const = default;
};
using BesideTests = std::vector<BesideTest>;

class TestsBeside {
 public:
  TestsBeside() = default;
  // `sources` may be solutions. Files for which `is_free` is false are no such tests.
  TestsBeside(const Tree& tree, const Strings& sources,
              const std::function<bool(const std::string&)>& is_free);

  struct Found {
    BesideTests tests{};    // either all have an answer, or none has
    std::string why_not{};  // if there are tests that cannot judge it
  };
  // The source need not be in the tree.
  Found of(const std::string& source) const;
  const std::set<std::string>& files() const { return files_; }

 private:
  struct Folder {
    std::map<std::string, BesideTests> tests{};  // by the stem that they are named after, if any
    std::set<std::string> stems{};               // of its solutions, as name_key gives them
    std::set<std::string> labels{};              // the first words of those
    std::string checker{};
  };
  std::map<std::string, Folder> folders_;
  std::set<std::string> files_;
};

}  // namespace grader::ci
