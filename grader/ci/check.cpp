#include "ci/check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/log.hpp"
#include "ci/checkout.hpp"
#include "ci/loading.hpp"
#include "ci/problem_job.hpp"

namespace grader::ci {
namespace {

using Level = RepoNotice::Level;

class Checker {
 public:
  explicit Checker(const CheckOptions& options) : options_(options), checkout_(options) {
    for (const auto& notice : checkout_.notices()) tell(notice);
  }

  RepoResults run() {
    change_ = checkout_.change();
    if (change_) {
      for (auto& notice : notices_of(*change_, base_, head_)) tell(std::move(notice));
    }
    const Revisions revisions{base_, head_, change_ ? &*change_ : nullptr};
    const auto found = scan(revisions, checkout_.languages());
    if (!change_ && found.solutions.empty()) refuse_empty(found);
    tell_of(found);
    auto problem_jobs = prepare(found);
    for (const Rules* rules : checkout_.all_rules()) {
      // Each revision gets its own, so a header that the change adds cannot reach base programs.
      std::optional<engine::Engine> engine;
      for (auto& problem_job : problem_jobs) {
        if (problem_job.rules != rules) continue;
        if (!engine) engine.emplace(checkout_.languages(), checkout_.engine_options(*rules));
        engine::Job job(*engine, options_.job);
        try {
          check_problem_job(problem_job, job, revisions, options_, results_);
        } catch (const InputError& error) {
          throw InputError(head_.tree().shown(base_.tree().shown(error.what())));
        }
      }
    }
    return finish();
  }

 private:
  // Only the first shard reports notices about the whole repository.
  void tell(RepoNotice notice) {
    if (options_.shard.number == 1) results_.notices.push_back(std::move(notice));
  }

  [[noreturn]] void refuse_empty(const RepoScan& found) const {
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

  void tell_of(const RepoScan& found) {
    if (options_.shard.number == 1) results_.skipped = found.skipped;
    for (const auto& file : found.unchecked) {
      if (!change_ && !options_.fail_on_unchecked) break;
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
  std::vector<ProblemJob> prepare(const RepoScan& found) {
    std::map<const RepoProblem*, std::vector<const Solution*>> shares;
    for (std::size_t i = 0; i < found.solutions.size(); ++i) {
      const auto& solution = found.solutions[i];
      if (options_.shard.owns(i)) shares[solution.placement.subject].push_back(&solution);
    }
    std::vector<ProblemJob> problem_jobs;
    for (const Rules* rules : checkout_.all_rules()) {
      for (const auto& subject : rules->subjects()) {
        const bool is_changed = change_ && change_->subjects.contains(&subject);
        if (!shares.contains(&subject) && !(is_changed && options_.shard.number == 1)) continue;
        ProblemJob problem_job{.rules = rules, .solutions = shares[&subject]};
        try {
          load(subject, is_changed, problem_job);
          problem_jobs.push_back(std::move(problem_job));
        } catch (const InputError& error) {
          if (!problem_job.solutions.empty()) throw;
          tell({Level::Warning, "", "faulty problem", printable(error.what())});
        }
      }
    }
    return problem_jobs;
  }

  void load(const RepoProblem& subject, bool is_changed, ProblemJob& problem_job) {
    const bool is_old = is_changed && problem_job.rules != &head_;
    const auto successors =
        is_old ? successors_of(subject, base_, head_) : std::vector<const RepoProblem*>();
    try {
      problem_job.problem = load_repo_problem(*problem_job.rules, subject, options_.overrides);
    } catch (const InputError& error) {
      if (successors.empty()) throw;
      problem_job.problem = load_repo_problem(head_, *successors.front(), options_.overrides);
      problem_job.rules = &head_;
      results_.notices.push_back({Level::Warning, "", "faulty base problem",
                                  "the change's own tests are used: " + printable(error.what())});
    }
    options_.overrides.apply(problem_job.problem);
    problem::apply_encoding(problem_job.problem);
    for (const RepoProblem* next : successors) {
      try {
        problem_job.successors.push_back(load_repo_problem(head_, *next, options_.overrides));
      } catch (const InputError& error) {
        tell({Level::Error, "", "faulty tests", printable(error.what())});
      }
    }
  }

  RepoResults finish() {
    const auto localize = [&](std::string& path) {
      if (!path.empty()) path = fs::path("/" + path).lexically_relative("/" + head_.scope().prefix);
    };
    std::stable_sort(results_.solutions.begin(), results_.solutions.end(),
                     [](const auto& a, const auto& b) { return a.result.file < b.result.file; });
    for (auto& solution : results_.solutions) localize(solution.result.file);
    for (auto& file : results_.skipped) localize(file.file);
    for (auto& notice : results_.notices) {
      if (!notice.file.empty() && !notice.file.starts_with(head_.scope().prefix)) {
        notice.message = printable(std::exchange(notice.file, "")) + ": " + notice.message;
      }
      localize(notice.file);
    }
    results_.prefix = head_.scope().prefix;
    results_.since = options_.since.value_or("");
    results_.shard = options_.shard;
    return std::move(results_);
  }

  const CheckOptions& options_;
  Checkout checkout_;
  const Rules& base_ = checkout_.base();
  const Rules& head_ = checkout_.head();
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
  options.engine.cache_folder = real_path(options.engine.cache_folder);
  for (auto* path :
       {&options.workspace, &options.overrides.checker, &options.overrides.interactor}) {
    if (*path) *path = real_path(**path);
  }
  Checker checker(options);

  auto results = checker.run();
  results.elapsed = std::chrono::duration_cast<Duration>(std::chrono::steady_clock::now() - start);
  return results;
}

}  // namespace grader::ci
