// Finds the problems in one revision of a repository, and which of its files answer them.
#pragma once

#include "ci/config.hpp"
#include "ci/tree.hpp"
#include "problem/naming.hpp"
#include "problem/workspace.hpp"

namespace grader::ci {

// A problem before it is loaded. Paths are from the root.
struct RepoProblem {
  problem::ProblemSummary names{};
  bool is_installed = false;  // bundled, or in a workspace outside the repository
  bool has_driver = false;    // it supplies the main function
  std::string file{};         // in the repository's workspace
  Strings folders{};          // each a tests/ID
  Strings places{};           // every file and folder that defines it
  const ProblemSettings* settings = nullptr;

  const std::string& name() const { return names.name; }
};

// Where a repository's rules are looked for.
struct Scope {
  std::string prefix{};                    // the folder being checked: empty, or ending in `/`
  std::optional<std::string> workspace{};  // in the same form, if the user named one inside
  const problem::Workspace* installed = nullptr;  // the problems from outside the repository
  std::vector<problem::ProblemSummary> installed_problems{};
};

class Rules {
 public:
  static constexpr const char* kPartOfProblem = "part of a problem";  // a result of `exclusion`

  // Both must outlive it. Throws InputError for a faulty configuration, unless told to do without.
  Rules(Tree& tree, const Scope& scope, bool with_config = true);
  Rules(const Rules&) = delete;
  Rules& operator=(const Rules&) = delete;

  Tree& tree() const { return tree_; }
  const Scope& scope() const { return scope_; }
  const Config& config() const { return config_; }
  const std::optional<std::string>& workspace() const { return workspace_; }
  const Strings& homes() const { return homes_; }  // the checked folder, then those above it
  const std::vector<RepoProblem>& subjects() const { return subjects_; }
  const RepoProblem* find(const std::string& name) const;  // or an alias, or a title

  // Why a source at this path cannot be a solution; empty if it may be one.
  std::string exclusion(const std::string& path) const;
  const RepoProblem* by_path(const std::string& path) const;  // or by the configuration's map
  bool names_unknown_problem(const std::string& path) const;  // plainly of an unknown problem
  bool has_name_of_problem(const std::string& path) const;    // the file itself, not its folder
  const RepoProblem* by_comment(const std::string& path, const std::string& heading) const;
  problem::Verdicts expectation(const std::string& path, const std::string& heading) const;

 private:
  void read_config();
  void add_workspace_problems();
  void add_test_folders(const std::string& tests);
  void add_settings();
  void find_closed_folders();
  void index(std::size_t subject, const Strings& names);
  RepoProblem& subject_for(const std::string& name);
  const RepoProblem& require(const Yaml& node, const std::string& name) const;

  Tree& tree_;
  const Scope& scope_;
  Strings homes_;
  Config config_;
  std::optional<std::string> workspace_;
  std::vector<RepoProblem> subjects_;
  std::map<std::string, std::size_t> by_name_;
  std::map<std::string, std::string> closed_;  // folders without solutions, and why
  problem::ProblemNames names_{std::vector<problem::ProblemSummary>()};
};

// Equal for names that differ only in case, separators and leading zeros.
std::string name_key(std::string_view name);

}  // namespace grader::ci
