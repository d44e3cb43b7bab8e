#include "ci/checkout.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "ci/loading.hpp"

namespace grader::ci {
namespace {

std::string prefix_of(const fs::path& folder, const fs::path& root) {
  return folder == root ? "" : folder.lexically_relative(root).native() + "/";
}

}  // namespace

Checkout::Checkout(const CheckOptions& options) : options_(options) {
  open_working_tree();
  open_workspace();
  for (const auto& folder : options.collections) scope_.collections.push_back(real_path(folder));
  head_.emplace(*head_tree_, scope_);
  if (options.since) open_base();
  open_languages();
  head_->index_sources(*languages_);
  if (base_) base_->index_sources(*languages_);
}

std::vector<const Rules*> Checkout::all_rules() const {
  if (!base_) return {&*head_};
  return {&*base_, &*head_};
}

std::optional<Change> Checkout::change() const {
  if (!base_) return std::nullopt;
  return find_change(*git_, fork_.base, *base_, *head_, *languages_);
}

void Checkout::open_working_tree() {
  const auto& folder = options_.folder;
  std::string why_not;
  git_ = Git::around(folder, why_not);
  if (!git_ && options_.since) {
    throw InputError(fmt::format(
        "--since needs a git repository, and {} is in none that can be read; run it in a clone, "
        "or leave out --since to check everything ({})",
        folder.string(), why_not));
  }
  if (git_) {
    head_tree_.emplace(git_->root(), git_->working_files());
    scope_.prefix = prefix_of(folder, git_->root());
    // Otherwise this folder is ignored by the git repository around it.
    if (options_.since || !head_tree_->under(scope_.prefix).empty()) return;
  }
  scope_.prefix.clear();
  head_tree_.emplace(folder, files_on_disk(folder));
}

// We never search upward for a workspace, because that would find the working tree's.
void Checkout::open_workspace() {
  auto outside = options_.workspace;
  if (outside && is_folder(*outside) && is_within(*outside, head_tree_->root())) {
    scope_.workspace = prefix_of(*outside, head_tree_->root());
    outside.reset();
  }
  scope_.installed = &installed_.emplace(outside.value_or(no_workspace_.path()));
  for (const auto& problem : installed_->problems()) {
    scope_.installed_problems.push_back(problem.summary());
  }
}

void Checkout::open_base() {
  fork_ = git_->fork_from(*options_.since);
  base_tree_.emplace(*git_, fork_.base);
  try {
    base_.emplace(*base_tree_, scope_);
  } catch (const InputError& error) {  // otherwise no change could ever fix it
    base_.emplace(*base_tree_, scope_, false);
    notices_.push_back({RepoNotice::Level::Warning, "", "faulty base configuration",
                        "it is left out: " + printable(error.what())});
  }
  if (fork_.tip != fork_.base && !has_same_rules(*git_, fork_.tip, *base_)) {
    notices_.push_back(
        {RepoNotice::Level::Warning, "", "newer tests",
         printable(*options_.since) +
             " has changed its tests or configuration since this branch left it; merge or "
             "rebase to be judged by those"});
  }
}

void Checkout::open_languages() {
  auto files = installed_->language_files();
  const auto own = base().workspace().value_or(scope_.prefix) + "config/languages.yaml";
  const bool is_installed =
      std::find(files.begin(), files.end(), head_tree_->root() / own) != files.end();
  if (options_.trust_config && base().tree().has(own)) {
    files.push_back(base().tree().fetch(own));
  } else if (head_tree_->has(own) && !is_installed) {
    notices_.push_back({RepoNotice::Level::Notice, own, "languages ignored",
                        options_.trust_config
                            ? "it is not in the base revision yet"
                            : "a repository's own languages are used only with --trust-config"});
  }
  try {
    languages_.emplace(files);
  } catch (const InputError& error) {
    throw InputError(base().tree().shown(error.what()));
  }
  if (!options_.trust_config) languages_->ignore_local_versions();
  if (options_.language) languages_->named(*options_.language);
}

engine::EngineOptions Checkout::engine_options(const Rules& rules) const {
  auto options = options_.engine;
  options.include_path = include_path_of(rules);
  options.secrets = installed_->secrets();
  options.secrets.push_back(head_tree_->root() / ".git");
  for (const Rules* each : all_rules()) {
    options.secrets.push_back(each->tree().copy().parent_path());
    options.secrets.insert(options.secrets.end(), each->collections().begin(),
                           each->collections().end());
    std::set<std::string> tops;
    for (const auto& file : each->beside().files()) tops.insert(file.substr(0, file.find('/')));
    for (const auto& top : tops) options.secrets.push_back(head_tree_->root() / top);
    for (const auto& home : each->homes()) {
      for (const char* part : {"tests", "config", "generators", "reference", "testdata"}) {
        options.secrets.push_back(head_tree_->root() / home / part);
      }
    }
  }
  return options;
}

}  // namespace grader::ci
