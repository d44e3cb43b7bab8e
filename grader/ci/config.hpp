// Reads a repository's optional .grader.yaml.
#pragma once

#include <array>

#include "base/yaml.hpp"
#include "problem/expectation.hpp"
#include "problem/spec.hpp"

namespace grader::ci {

// As in .gitignore: without a slash it matches at any depth, `**` spans folders, and a folder
// covers what it holds. Letter case and Unicode composition do not matter.
bool glob_matches(std::string_view glob, std::string_view path);

inline constexpr std::array kConfigNames = {".grader.yaml", ".grader.yml"};

// An item of `collections` in such a file in `folder`. Throws InputError unless it stays below.
fs::path collection_at(const Yaml& item, const fs::path& folder);

struct ProblemSettings {
  Yaml node;                   // its key names the problem
  problem::Overrides rules{};  // its programs' paths start at the root
  Strings aliases{};
  std::string digest{};  // a hash of the whole entry
};

class Config {
 public:
  Config() = default;
  // `file` is its path from the root, as are the paths below. Throws InputError.
  Config(std::string_view bytes, std::string file);

  const std::string& file() const { return file_; }
  const std::vector<Yaml>& mappings() const { return mappings_; }
  const std::vector<ProblemSettings>& problems() const { return problems_; }

  const std::vector<Yaml>& collections() const { return collections_; }

  bool ignores(const std::string& path) const;
  // The last entry that matches decides.
  std::string problem_of(const std::string& path) const;
  problem::Verdicts expectation_of(const std::string& path) const;

 private:
  bool matches(const std::string& glob, const std::string& path) const;

  std::string file_;
  Strings ignored_;
  std::vector<Yaml> mappings_, collections_;
  std::vector<std::pair<std::string, problem::Verdicts>> expectations_;
  std::vector<ProblemSettings> problems_;
};

}  // namespace grader::ci
