// Finds the problems in one revision of a repository, and which of its files answer them.
#pragma once

#include "ci/config.hpp"
#include "ci/filing.hpp"
#include "ci/target.hpp"
#include "ci/tree.hpp"
#include "engine/language/language.hpp"
#include "problem/naming.hpp"
#include "problem/workspace.hpp"

namespace grader::ci {

// A problem before it is loaded. Paths are from the root.
struct RepoProblem {
  problem::ProblemSummary names{};
  bool is_installed = false;  // bundled, or in a workspace outside the repository
  bool is_bundled = false;
  bool has_driver = false;  // it supplies the main function
  std::string file{};       // in the repository's workspace
  Strings folders{};        // each a tests/ID
  Strings places{};         // every file and folder that defines it
  const ProblemSettings* settings = nullptr;
  // Where only the configuration names it: a problem of a collection, or the place of solutions
  // whose tests lie beside them.
  const problem::ListedProblem* listed = nullptr;
  std::string home{};

  const std::string& name() const { return names.name; }
  bool has_own_rules() const { return is_installed || !file.empty(); }
  bool has_tests() const { return has_own_rules() || !folders.empty() || listed != nullptr; }
};

// Where a repository's rules are looked for.
struct Scope {
  std::string prefix{};                    // the folder being checked: empty, or ending in `/`
  std::optional<std::string> workspace{};  // in the same form, if the user named one inside
  const problem::Workspace* installed = nullptr;  // the problems from outside the repository
  std::vector<problem::ProblemSummary> installed_problems{};
  std::vector<fs::path> collections{};  // by the command line
};

class Rules {
 public:
  // Results of `exclusion`.
  static constexpr const char* kPartOfProblem = "part of a problem";
  static constexpr const char* kAmongTests = "among the tests";

  // Both must outlive it. Throws InputError for a faulty configuration, unless told to do without.
  Rules(Tree& tree, const Scope& scope, bool with_config = true);
  Rules(const Rules&) = delete;
  Rules& operator=(const Rules&) = delete;
  // Call it once, before asking about sources. The languages may come from these very rules.
  void index_sources(const engine::Languages& languages);

  Tree& tree() const { return tree_; }
  const Scope& scope() const { return scope_; }
  const Config& config() const { return config_; }
  const std::optional<std::string>& workspace() const { return workspace_; }
  const Strings& homes() const { return homes_; }  // the checked folder, then those above it
  const std::vector<RepoProblem>& subjects() const { return subjects_; }
  const RepoProblem* find(const std::string& name) const;  // or an alias, or a title
  const problem::TestsBeside& beside() const { return beside_; }
  const std::vector<fs::path>& collections() const { return collection_folders_; }  // on the disk
  const Strings& tracked_collections() const { return tracked_collections_; }  // those in the tree
  const submission::OwnSetup& setup() const { return setup_; }
  const Strings& include_roots() const {
    return include_roots_;
  }  // its folders that are in the tree

  // Why a source at this path cannot be a solution; empty if it may be one.
  std::string exclusion(const std::string& path) const;
  bool is_loose_among_tests(
      const std::string& path) const;  // in tests/, but in no problem's folder
  const RepoProblem* by_path(const std::string& path) const;  // or by the configuration's map
  bool names_known_problem(const std::string& path) const;    // that, or one of a collection
  bool names_unknown_problem(const std::string& path) const;  // plainly of an unknown problem
  bool has_name_of_problem(const std::string& path) const;    // the file itself, not its folder
  Target target_of(const std::string& path, const std::string& heading) const;
  // The collection's problem for a source that has that subject, or none.
  const problem::ListedProblem* listed_for(const std::string& path, const std::string& heading,
                                           const RepoProblem* subject) const;
  std::string why_untested(const std::string& path, const std::string& heading) const;
  problem::Verdicts expectation(const std::string& path, const std::string& heading) const;

 private:
  void read_config();
  void open_collections();
  void read_setup();
  void add_workspace_problems();
  void add_test_folders(const std::string& tests);
  void add_settings();
  void find_closed_folders();
  void index(std::size_t subject, const Strings& names);
  RepoProblem& subject_for(const std::string& name);
  RepoProblem& require(const Yaml& node, const std::string& name);
  const RepoProblem* by_rule(const std::string& path) const;
  const RepoProblem* by_name(const std::string& path, const Filing& filing) const;
  const RepoProblem* by_comment(const std::string& path, const std::string& heading,
                                const Filing& filing) const;
  bool fits(const RepoProblem& subject, const Filing& filing) const;

  Tree& tree_;
  const Scope& scope_;
  Strings homes_;
  Config config_;
  std::optional<std::string> workspace_;
  std::vector<RepoProblem> subjects_;
  std::map<std::string, std::size_t> by_name_;
  std::map<std::string, std::string> closed_;  // folders without solutions, and why
  problem::ProblemNames names_{std::vector<problem::ProblemSummary>()};
  std::vector<fs::path> collection_folders_;
  Strings tracked_collections_;
  problem::Collections collections_{{}};
  submission::OwnSetup setup_;
  Strings include_roots_;
  Filings filings_{tree_};
  problem::TestsBeside beside_;
  std::map<const RepoProblem*, std::set<std::string>> sites_;  // of the sources named after it
};

}  // namespace grader::ci
