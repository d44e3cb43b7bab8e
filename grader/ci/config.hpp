// Reads a repository's optional .grader.yaml.
#pragma once

#include <array>
#include <functional>

#include "base/yaml.hpp"
#include "problem/expectation.hpp"
#include "problem/spec.hpp"

namespace grader::ci {

// As in .gitignore: without a slash it matches at any depth, `**` spans folders, and a folder
// covers what it holds. Letter case and Unicode composition do not matter.
bool glob_matches(std::string_view glob, std::string_view path);

inline constexpr std::array kConfigNames = {".grader.yaml", ".grader.yml"};

// A path in such a file in `folder`. Throws InputError, which suggests `flag`, unless it stays
// below.
fs::path folder_below(const Yaml& item, const fs::path& folder, const char* flag);

// `more`, and the keys that read_setup knows.
Strings with_setup_keys(Strings more);
// Of such a file, or of the user's own. Throws InputError.
submission::OwnSetup read_setup(const Yaml& yaml,
                                const std::function<fs::path(const Yaml&)>& folder_at);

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
  submission::OwnSetup setup(const fs::path& root) const;  // throws InputError

  bool ignores(const std::string& path) const;
  // The last entry that matches decides.
  std::string problem_of(const std::string& path) const;
  problem::Verdicts expectation_of(const std::string& path) const;

 private:
  bool matches(const std::string& glob, const std::string& path) const;

  std::string file_;
  std::optional<Yaml> yaml_;
  Strings ignored_;
  std::vector<Yaml> mappings_, collections_;
  std::vector<std::pair<std::string, problem::Verdicts>> expectations_;
  std::vector<ProblemSettings> problems_;
};

}  // namespace grader::ci
