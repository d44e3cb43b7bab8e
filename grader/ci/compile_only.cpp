#include "ci/compile_only.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "ci/loading.hpp"
#include "judge/judge.hpp"
#include "submission/source_folder.hpp"

namespace grader::ci {
namespace {

struct Compilation {
  std::string errors{};      // empty if it compiles
  std::string host_fault{};  // why it could not be tried
};

std::vector<Compilation> compile_each(const std::vector<const Solution*>& solutions,
                                      engine::Job& job, const Rules& rules,
                                      const CheckOptions& options) {
  std::vector<Compilation> results(solutions.size());
  for (std::size_t first = 0; first < solutions.size(); first += kSolutionsAtOnce) {
    std::map<std::size_t, engine::Source> sources;
    for (auto i = first; i < std::min(solutions.size(), first + kSolutionsAtOnce); ++i) {
      try {
        sources.emplace(
            i, load_solution(*solutions[i], job.languages(), options.language,
                             {.include_path = include_path_of(rules), .own = rules.setup()}));
      } catch (const InputError& error) {
        results[i].errors = error.what();
      }
    }
    std::vector<engine::Job::Order> orders;
    orders.reserve(sources.size());
    for (const auto& [i, source] : sources) orders.push_back({&source});
    const auto outcomes = job.build_all(orders);
    auto outcome = outcomes.begin();
    for (const auto& [i, source] : sources) {
      const auto result = judge::unbuilt_result(source, *outcome);
      if (outcome->host_error) {
        results[i].host_fault = result.message;
      } else if (!outcome->build.program) {
        results[i].errors = result.message.empty() ? "the compiler failed" : result.message;
      }
      ++outcome;
    }
  }
  return results;
}

// Those of `paths` that the base revision has, and that do not compile there either.
std::set<std::string> broken_in_base(const std::set<std::string>& paths, engine::Job& job,
                                     const Rules& base, const CheckOptions& options) {
  Strings wanted;
  for (const auto& [path, file] : base.tree().files()) {
    if (!file.origin.empty() && file.blob.size <= engine::Source::kMaxFileSize.count &&
        (submission::language_of_code(path, job.languages()) != nullptr ||
         (submission::is_program_data(path) && base.exclusion(path).empty())))
      wanted.push_back(path);
  }
  base.tree().fetch_files(wanted);  // at once, which is quicker
  const auto found = scan({base, base}, job.languages());
  std::vector<const Solution*> solutions;
  for (const auto* some : {&found.solutions, &found.untested}) {
    for (const auto& solution : *some) {
      if (paths.contains(solution.path)) solutions.push_back(&solution);
    }
  }
  const auto compilations = compile_each(solutions, job, base, options);
  std::set<std::string> broken;
  for (std::size_t i = 0; i < solutions.size(); ++i) {
    if (!compilations[i].errors.empty()) broken.insert(solutions[i]->path);
  }
  return broken;
}

}  // namespace

void compile_untested(const std::vector<Untested>& sources, engine::Job& job,
                      const Revisions& revisions, const CheckOptions& options,
                      RepoResults& results) {
  using enum CheckedSolution::Outcome;
  std::vector<const Solution*> solutions;
  solutions.reserve(sources.size());
  for (const auto& source : sources) solutions.push_back(source.solution);
  const auto compilations = compile_each(solutions, job, revisions.base, options);

  std::set<std::string> old_failures;
  for (std::size_t i = 0; i < sources.size() && revisions.change != nullptr; ++i) {
    const auto former = former_path(revisions, solutions[i]->path);
    if (!compilations[i].errors.empty() && revisions.base.tree().has(former))
      old_failures.insert(former);
  }
  if (!old_failures.empty())
    old_failures = broken_in_base(old_failures, job, revisions.base, options);

  for (std::size_t i = 0; i < sources.size(); ++i) {
    const auto& path = solutions[i]->path;
    const auto& [errors, host_fault] = compilations[i];
    if (!host_fault.empty()) {
      results.notices.push_back(
          {RepoNotice::Level::Warning, "", "not compiled", printable(host_fault, true)});
      continue;
    }
    const bool is_old =
        revisions.change == nullptr || old_failures.contains(former_path(revisions, path));
    const auto outcome = errors.empty() ? Passed : is_old ? Warned : Failed;
    const auto message = printable(revisions.head.tree().shown(errors), true);
    results.compiled.push_back(
        {outcome, path, solutions[i]->language->name, printable(sources[i].reason), message});
    if (outcome == Passed) continue;
    results.notices.push_back({is_old ? RepoNotice::Level::Warning : RepoNotice::Level::Error, path,
                               is_old && revisions.change != nullptr
                                   ? "does not compile, nor did it before"
                                   : "does not compile",
                               message});
  }
}

}  // namespace grader::ci
