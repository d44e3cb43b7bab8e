// Where problems and languages are looked up: the user's workspace, then the bundled one.
#pragma once

#include <functional>
#include <optional>

#include "problem/spec.hpp"

namespace grader::problem {

class Workspace {
 public:
  // By default the user's is the nearest folder upward with config/problems. Throws InputError.
  explicit Workspace(const std::optional<fs::path>& chosen);

  const std::vector<fs::path>& roots() const { return roots_; }
  std::vector<fs::path> language_files() const;  // the bundled one first
  // The same, for a command that judges `submissions`. That file names commands that run
  // unconfined, so one that lies among them is left out, unless the workspace was chosen by name.
  // Warns of each such file that is not used, in or above the working folder or `problem`.
  std::vector<fs::path> language_files_for(const Strings& submissions,
                                           const fs::path& problem) const;
  std::vector<fs::path> include_path() const;
  // The folders that hold answers, or the means to make them.
  std::vector<fs::path> secrets() const;

  // A name, an alias, the path of a package or a folder of tests, or else what Collections::called
  // finds in `collections`. Throws InputError.
  // `given` is not applied, but decides what a folder may lack or leave unread.
  ProblemSpec find(const std::string& name, const Overrides& given = {},
                   const std::function<std::vector<fs::path>()>& collections = {}) const;
  std::vector<ProblemSpec> problems() const;
  // The configuration of the problem with that name or alias, if there is one.
  std::optional<fs::path> file_of(const std::string& name) const;

  // The user's workspace, or else the working folder.
  fs::path root_to_write() const { return own_.value_or(real_path(".")); }

  // The folder for a problem's saved tests: one in or beside a package, its own if it is a folder
  // of tests, `tests` if there is no problem, and otherwise one in the user's workspace. Lacking
  // that, the working folder is made one. Never in an installed copy: throws InputError.
  fs::path make_place_to_save(const ProblemSpec& problem) const;

 private:
  struct Entry {
    fs::path file, root;
  };
  std::vector<Entry> entries() const;
  // Adds the names that were tried to `known`.
  static std::optional<Entry> entry_named(const std::vector<Entry>& all, const std::string& name,
                                          Strings& known);
  ProblemSpec load(const Entry& entry) const;

  bool is_chosen_;
  std::optional<fs::path> own_;
  std::vector<fs::path> roots_;
};

}  // namespace grader::problem
