#include "ci/check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/log.hpp"
#include "ci/checkout.hpp"
#include "ci/compile_only.hpp"
#include "ci/loading.hpp"
#include "ci/problem_job.hpp"
#include "judge/prepared_problem.hpp"

namespace grader::ci {
namespace {

using Level = RepoNotice::Level;

constexpr const char* kHowToGiveTests =
    "Put a problem's samples beside its solution, or in tests/ID as 1.in and 1.out; or name the "
    "solution after its problem, as 2234.cpp, and give a --collection that has it";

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
    if (!change_ && found.solutions.empty() && found.untested.empty()) refuse_empty(found);
    tell_of(found);
    auto problem_jobs = prepare(found);
    for (const Rules* rules : checkout_.all_rules()) {
      // Each revision gets its own, so a header that the change adds cannot reach base programs.
      engine_.reset();
      for (auto& problem_job : problem_jobs) {
        if (problem_job.target.rules != rules) continue;
        engine::Job job(engine_for(*rules), options_.job);
        if (problem_job.target.listed != nullptr && !load_listed(problem_job, job)) continue;
        try {
          check_problem_job(problem_job, job, revisions, options_, results_);
        } catch (const InputError& error) {
          throw InputError(head_.tree().shown(base_.tree().shown(error.what())));
        }
      }
    }
    for (const auto& source : results_.compiled)
      tell_skipped({source.file, source.reason}, revisions);
    for (const auto& [solution, reason] : untested_) {
      if (!solution->placement.targets.empty()) tell_skipped({solution->path, reason}, revisions);
    }
    if (!untested_.empty()) {
      engine::Job job(engine_for(head_), options_.job);
      compile_untested(untested_, job, revisions, options_, results_);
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
        "nothing to check in {}: {}. {}", options_.folder.string(),
        skipped.empty()
            ? "it holds no source file"
            : fmt::format("{} skipped, such as {} ({})", count_of(found.skipped.size(), "source"),
                          skipped.front().file, skipped.front().reason),
        kHowToGiveTests));
  }

  engine::Engine& engine_for(const Rules& rules) {
    if (!engine_) engine_.emplace(checkout_.languages(), checkout_.engine_options(rules));
    return *engine_;
  }

  std::optional<RepoNotice> unchecked_notice(const submission::SkippedFile& file) const {
    if (!change_ && !options_.fail_on_unchecked) return std::nullopt;
    return RepoNotice{options_.fail_on_unchecked ? Level::Error : Level::Warning, file.file,
                      "not checked", printable(file.reason)};
  }

  // For a source that turns out to have no tests only in this shard's run.
  void tell_skipped(const submission::SkippedFile& file, const Revisions& revisions) {
    if (change_ && !revisions.changed(file.file)) return;
    results_.skipped.push_back(file);
    if (const auto notice = unchecked_notice(file)) results_.notices.push_back(*notice);
  }

  void tell_of(const RepoScan& found) {
    if (options_.shard.number == 1) results_.skipped = found.skipped;
    for (const auto& file : found.unchecked) {
      if (const auto notice = unchecked_notice(file)) tell(*notice);
    }
    for (const auto& solution : found.solutions) {
      const auto& remark = solution.placement.remark;
      if (!remark.empty())
        tell({Level::Warning, solution.path, "rules changed", printable(remark)});
    }
    if (!change_ && found.solutions.empty())
      tell({Level::Warning, "", "no tests", std::string("no source has any. ") + kHowToGiveTests});
  }

  bool is_changed(const RepoProblem* subject) const {
    return change_ && change_->subjects.contains(subject);
  }

  // Loads the repository's own problems first, so that bad input is refused before anything runs.
  std::vector<ProblemJob> prepare(const RepoScan& found) {
    std::map<Target, std::vector<const Solution*>> shares;
    std::set<const RepoProblem*> answered;
    std::size_t dealt = 0;
    for (const auto& solution : found.solutions) {
      if (!options_.shard.owns(dealt++)) continue;
      for (const auto& target : solution.placement.targets) {
        shares[target].push_back(&solution);
        answered.insert({target.subject, target.next_subject});
      }
    }
    for (const auto& source : found.untested) {
      if (options_.shard.owns(dealt++))
        untested_.push_back({&source, source.placement.why_untested});
    }
    std::vector<ProblemJob> problem_jobs;
    for (const Rules* rules : checkout_.all_rules()) {
      for (const auto& subject : rules->subjects()) {
        if (is_changed(&subject) && subject.has_tests() && !answered.contains(&subject) &&
            options_.shard.number == 1)
          shares[{rules, &subject, base_.listed_for("", "", &subject)}];
      }
    }
    for (auto& [target, solutions] : shares) {
      ProblemJob problem_job{.target = target, .solutions = std::move(solutions)};
      try {
        if (target.listed == nullptr) load(problem_job);
        problem_jobs.push_back(std::move(problem_job));
      } catch (const InputError& error) {
        if (!problem_job.solutions.empty()) throw;
        tell({Level::Warning, "", "faulty problem", printable(error.what())});
      }
    }
    return problem_jobs;
  }

  // A collection is other people's, so a fault in one of its problems fails nothing. False if the
  // solutions are left without tests.
  bool load_listed(ProblemJob& problem_job, engine::Job& job) {
    Target& target = problem_job.target;
    std::string fault;
    std::string lack;  // what the problem was refused for, without its path
    try {
      const bool has_settings = target.subject != nullptr && target.subject->settings != nullptr;
      const judge::PreparedProblem trial(
          job, loaded({target.rules, has_settings ? target.subject : nullptr, target.listed}));
    } catch (const InputError& error) {
      fault = error.what();
      if (contains(fault, ": ")) lack = fault.substr(fault.find(": "));
    } catch (const JudgeError& error) {
      fault = error.what();
    }
    if (!fault.empty()) {
      const auto name = target.name();
      target.listed = nullptr;
      if (target.subject != nullptr && target.subject->listed != nullptr) target.subject = nullptr;
      if (lack.empty() || target.has_tests())
        results_.notices.push_back(
            {Level::Warning, "", "faulty problem", printable(name + ": " + fault, true)});
      if (!target.has_tests()) {
        for (const Solution* solution : problem_job.solutions) {
          if (solution->placement.targets.front().name() == name)
            untested_.push_back({solution, "its problem in the collection cannot be used" + lack});
        }
        return false;
      }
    }
    load(problem_job);
    return true;
  }

  problem::ProblemSpec loaded(const Target& target) const {
    auto problem = load_repo_problem(target, options_.overrides);
    options_.overrides.apply(problem);
    problem.check.accepts_any = target.lacks_answers();
    problem::apply_encoding(problem);
    return problem;
  }

  // What the change makes of the target.
  std::vector<Target> successors(const Target& target) const {
    std::vector<Target> found;
    if (target.rules == &head_) return found;
    if (is_changed(target.subject)) {
      for (const RepoProblem* next : successors_of(*target.subject, base_, head_))
        found.push_back({&head_, next, target.listed});
    }
    if (target.next_subject != nullptr)
      found.push_back({&head_, target.next_subject, target.listed});
    const Target beside{.rules = &head_, .beside = target.next_beside};
    if (beside.has_tests() && beside.lacks_answers() == target.lacks_answers())
      found.push_back(beside);
    return found;
  }

  void load(ProblemJob& problem_job) {
    const auto next = successors(problem_job.target);
    try {
      problem_job.problem = loaded(problem_job.target);
    } catch (const InputError& error) {
      if (next.empty() || next.front().subject == nullptr) throw;
      problem_job.target = next.front();
      problem_job.problem = loaded(problem_job.target);
      results_.notices.push_back({Level::Warning, "", "faulty base problem",
                                  "the change's own tests are used: " + printable(error.what())});
    }
    for (const auto& target : next) {
      try {
        auto& successor =
            problem_job.successors.emplace_back(load_repo_problem(target, options_.overrides));
        if (target.subject != nullptr) continue;
        successor.check = problem_job.problem.check;
        successor.checker = problem_job.problem.checker;
      } catch (const InputError& error) {
        tell({Level::Error, "", "faulty tests", printable(error.what())});
      }
    }
  }

  // A solution or a problem may have been in several jobs. The worst result counts.
  void drop_repeats() {
    const auto rank = [](const CheckedSolution& solution) {
      constexpr std::array kMildness = {3, 1, 2, 0};
      return std::pair<const std::string&, int>(
          solution.result.file, kMildness.at(static_cast<std::size_t>(solution.outcome)));
    };
    std::ranges::stable_sort(results_.solutions, {}, rank);
    const auto keep_first = [](auto& items, const auto& key_of) {
      std::set<std::decay_t<decltype(key_of(items.front()))>> seen;
      std::erase_if(items, [&](const auto& item) { return !seen.insert(key_of(item)).second; });
    };
    keep_first(results_.solutions, [](const auto& solution) { return solution.result.file; });
    keep_first(results_.problems,
               [](const auto& problem) { return std::pair(problem.name, problem.location); });
    keep_first(results_.notices, [](const auto& notice) { return notice; });
    std::ranges::stable_sort(results_.compiled, {}, &CompiledSource::file);
  }

  RepoResults finish() {
    const auto localize = [&](std::string& path) {
      if (!path.empty()) path = fs::path("/" + path).lexically_relative("/" + head_.scope().prefix);
    };
    drop_repeats();
    for (auto& source : results_.compiled) localize(source.file);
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
  std::optional<engine::Engine> engine_;
  std::vector<Untested> untested_;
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
