// Opens a repository for a check: its working tree, any base revision, and their rules.
#pragma once

#include "ci/change.hpp"
#include "ci/check.hpp"

namespace grader::ci {

class Checkout {
 public:
  // The options must outlive it. Throws InputError.
  explicit Checkout(const CheckOptions& options);

  const Rules& head() const { return *head_; }
  const Rules& base() const { return base_ ? *base_ : *head_; }
  std::vector<const Rules*> all_rules() const;  // the base's first, and each once
  const engine::Languages& languages() const { return *languages_; }
  // The notices that came up while it was opened.
  const std::vector<RepoNotice>& notices() const { return notices_; }

  // Compares the two revisions. Empty without --since.
  std::optional<Change> change() const;
  // For the programs of these rules: their shared headers, and all that must stay hidden from them.
  engine::EngineOptions engine_options(const Rules& rules) const;

 private:
  void open_working_tree();
  void open_workspace();
  void open_base();
  void open_languages();

  const CheckOptions& options_;
  const TempFolder no_workspace_;
  std::optional<Git> git_;
  Git::Fork fork_;
  std::optional<problem::Workspace> installed_;
  Scope scope_;
  std::optional<Tree> head_tree_, base_tree_;
  std::optional<Rules> head_, base_;
  std::optional<engine::Languages> languages_;
  std::vector<RepoNotice> notices_;
};

}  // namespace grader::ci
