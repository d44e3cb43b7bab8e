#include "repo/check.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/log.hpp"
#include "repo/hearing.hpp"
#include "repo/loading.hpp"

namespace grader::repo {
namespace {

using Level = RepoNotice::Level;

// A version manager's shim runs unconfined, and obeys files such as .python-version in the working
// folder and above it.
class AwayFromRepository {
 public:
  AwayFromRepository() : former_(::open(".", O_PATH | O_CLOEXEC)) {
    if (::chdir("/") != 0) throw_errno("leave the repository's folder");
  }
  AwayFromRepository(const AwayFromRepository&) = delete;
  AwayFromRepository& operator=(const AwayFromRepository&) = delete;
  ~AwayFromRepository() {
    if (::fchdir(former_.get()) != 0) log::warn_text("cannot return to the working folder");
  }

 private:
  Fd former_;
};

std::string prefix_of(const fs::path& folder, const fs::path& root) {
  return folder == root ? "" : folder.lexically_relative(root).native() + "/";
}

class Checker {
 public:
  explicit Checker(const CheckOptions& options) : options_(options) {
    open_working_tree();
    open_workspace();
    head_.emplace(*head_tree_, scope_);
    if (options.since) open_base();
    open_languages();
  }

  RepoResults run() {
    if (base_) {
      change_ = find_change(*git_, fork_.base, *base_, *head_, *languages_);
      for (auto& notice : notices_of(*change_, *base_, *head_)) tell(std::move(notice));
    }
    const Revisions revisions{base(), *head_, change_ ? &*change_ : nullptr};
    const auto found = survey(revisions, *languages_);
    if (!base_ && found.solutions.empty()) refuse_empty(found);
    tell_of(found);
    auto hearings = prepare(found);
    for (const Rules* rules : all_rules()) {
      // Apart, so that a header that the change adds cannot reach the base's programs.
      std::optional<Pipeline> pipeline;
      for (auto& hearing : hearings) {
        if (hearing.rules != rules) continue;
        if (!pipeline) pipeline.emplace(*languages_, pipeline_options(*rules));
        try {
          hear(hearing, *pipeline, revisions, options_, results_);
        } catch (const InputError& error) {
          throw InputError(head_tree_->shown(base().tree().shown(error.what())));
        }
      }
    }
    return finish();
  }

 private:
  const Rules& base() const { return base_ ? *base_ : *head_; }

  std::vector<const Rules*> all_rules() const {
    if (!base_) return {&*head_};
    return {&*base_, &*head_};
  }

  // Only the first shard speaks of the whole repository.
  void tell(RepoNotice notice) {
    if (options_.shard.number == 1) results_.notices.push_back(std::move(notice));
  }

  void open_working_tree() {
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
      // Otherwise it is a folder that some repository around it ignores.
      if (options_.since || !head_tree_->under(scope_.prefix).empty()) return;
    }
    scope_.prefix.clear();
    head_tree_.emplace(folder, files_on_disk(folder));
  }

  // Never the nearest one upward, which would be the working tree's.
  void open_workspace() {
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

  void open_base() {
    fork_ = git_->fork_from(*options_.since);
    base_tree_.emplace(*git_, fork_.base);
    try {
      base_.emplace(*base_tree_, scope_);
    } catch (const InputError& error) {  // or no change could ever mend it
      base_.emplace(*base_tree_, scope_, false);
      tell({Level::Warning, "", "faulty base configuration",
            "it is left out: " + printable(error.what())});
    }
    if (fork_.tip != fork_.base && !has_same_rules(*git_, fork_.tip, *base_)) {
      tell({Level::Warning, "", "newer tests",
            printable(*options_.since) +
                " has changed its tests or configuration since this branch left it; merge or "
                "rebase to be judged by those"});
    }
  }

  void open_languages() {
    auto files = installed_->language_files();
    const auto own = base().workspace().value_or(scope_.prefix) + "config/languages.yaml";
    const bool is_installed =
        std::find(files.begin(), files.end(), head_tree_->root() / own) != files.end();
    if (options_.trust_config && base().tree().has(own)) {
      files.push_back(base().tree().fetch(own));
    } else if (head_tree_->has(own) && !is_installed) {
      tell({Level::Notice, own, "languages ignored",
            options_.trust_config
                ? "it is not in the base revision yet"
                : "a repository's own languages are used only with --trust-config"});
    }
    try {
      languages_.emplace(files);
    } catch (const InputError& error) {
      throw InputError(base().tree().shown(error.what()));
    }
    if (options_.language) languages_->named(*options_.language);
  }

  PipelineOptions pipeline_options(const Rules& rules) const {
    auto options = options_.pipeline;
    options.include_path = include_path_of(rules);
    options.secrets = installed_->secrets();
    options.secrets.push_back(head_tree_->root() / ".git");
    for (const Rules* each : all_rules()) {
      options.secrets.push_back(each->tree().copy().parent_path());
      for (const auto& home : each->homes()) {
        for (const char* part : {"tests", "config", "generators", "reference", "testdata"}) {
          options.secrets.push_back(head_tree_->root() / home / part);
        }
      }
    }
    return options;
  }

  [[noreturn]] void refuse_empty(const Survey& found) const {
    const auto& skipped = found.unchecked.empty() ? found.skipped : found.unchecked;
    throw InputError(fmt::format(
        "nothing to check in {}: {}. Name a solution after its problem, as 2234.cpp (see `grader "
        "problems`), or add the problem's samples as tests/ID/1.in and 1.out",
        options_.folder.string(),
        skipped.empty()
            ? "it holds no source file"
            : fmt::format("{} skipped, such as {} ({})", count_of(found.skipped.size(), "source"),
                          skipped.front().file, skipped.front().reason)));
  }

  void tell_of(const Survey& found) {
    if (options_.shard.number == 1) results_.skipped = found.skipped;
    for (const auto& file : found.unchecked) {
      if (!base_ && !options_.fail_on_unchecked) break;
      tell({options_.fail_on_unchecked ? Level::Error : Level::Warning, file.file, "not checked",
            printable(file.reason)});
    }
    for (const auto& solution : found.solutions) {
      const auto& remark = solution.placement.remark;
      if (!remark.empty())
        tell({Level::Warning, solution.path, "rules changed", printable(remark)});
    }
  }

  // Loads every problem first, so that bad input is refused before anything runs.
  std::vector<Hearing> prepare(const Survey& found) {
    std::map<const Subject*, std::vector<const Solution*>> shares;
    for (std::size_t i = 0; i < found.solutions.size(); ++i) {
      const auto& solution = found.solutions[i];
      if (options_.shard.owns(i)) shares[solution.placement.subject].push_back(&solution);
    }
    std::vector<Hearing> hearings;
    for (const Rules* rules : all_rules()) {
      for (const auto& subject : rules->subjects()) {
        const bool is_changed = change_ && change_->subjects.contains(&subject);
        if (!shares.contains(&subject) && !(is_changed && options_.shard.number == 1)) continue;
        Hearing hearing{.rules = rules, .solutions = shares[&subject]};
        try {
          load(subject, is_changed, hearing);
          hearings.push_back(std::move(hearing));
        } catch (const InputError& error) {
          if (!hearing.solutions.empty()) throw;
          tell({Level::Warning, "", "faulty problem", printable(error.what())});
        }
      }
    }
    return hearings;
  }

  void load(const Subject& subject, bool is_changed, Hearing& hearing) {
    const bool is_old = is_changed && hearing.rules != &*head_;
    const auto successors =
        is_old ? successors_of(subject, base(), *head_) : std::vector<const Subject*>();
    try {
      hearing.problem = load_subject(*hearing.rules, subject);
    } catch (const InputError& error) {
      if (successors.empty()) throw;
      hearing.problem = load_subject(*head_, *successors.front());
      hearing.rules = &*head_;
      results_.notices.push_back({Level::Warning, "", "faulty base problem",
                                  "the change's own tests are used: " + printable(error.what())});
    }
    options_.overrides.apply(hearing.problem);
    for (const Subject* next : successors) {
      try {
        hearing.successors.push_back(load_subject(*head_, *next));
      } catch (const InputError& error) {
        tell({Level::Error, "", "faulty tests", printable(error.what())});
      }
    }
  }

  RepoResults finish() {
    const auto localize = [&](std::string& path) {
      if (!path.empty()) path = fs::path("/" + path).lexically_relative("/" + scope_.prefix);
    };
    std::stable_sort(results_.solutions.begin(), results_.solutions.end(),
                     [](const auto& a, const auto& b) { return a.result.file < b.result.file; });
    for (auto& solution : results_.solutions) localize(solution.result.file);
    for (auto& file : results_.skipped) localize(file.file);
    for (auto& notice : results_.notices) {
      if (!notice.file.empty() && !notice.file.starts_with(scope_.prefix)) {
        notice.message = printable(std::exchange(notice.file, "")) + ": " + notice.message;
      }
      localize(notice.file);
    }
    results_.prefix = scope_.prefix;
    results_.since = options_.since.value_or("");
    results_.shard = options_.shard;
    return std::move(results_);
  }

  const CheckOptions& options_;
  const TempFolder no_workspace_;
  std::optional<Git> git_;
  Git::Fork fork_;
  std::optional<Workspace> installed_;
  Scope scope_;
  std::optional<Tree> head_tree_, base_tree_;
  std::optional<Rules> head_, base_;
  std::optional<Languages> languages_;
  std::optional<Change> change_;
  RepoResults results_;
};

}  // namespace

RepoResults check_repository(CheckOptions options) {
  const auto start = std::chrono::steady_clock::now();
  if (!is_folder(options.folder)) {
    throw InputError(options.folder.string() + ": no such folder; name the repository's" +
                     (is_file(options.folder) ? "" : suggest_path(options.folder)));
  }
  options.folder = real_path(options.folder);
  options.pipeline.cache_folder = real_path(options.pipeline.cache_folder);
  for (auto* path :
       {&options.workspace, &options.overrides.checker, &options.overrides.interactor}) {
    if (*path) *path = real_path(**path);
  }
  Checker checker(options);
  std::optional<AwayFromRepository> away;
  if (!options.trust_config) away.emplace();
  auto results = checker.run();
  results.elapsed = std::chrono::duration_cast<Duration>(std::chrono::steady_clock::now() - start);
  return results;
}

}  // namespace grader::repo
