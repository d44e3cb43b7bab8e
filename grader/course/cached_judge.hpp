// Judges a class's programs on one problem, running only what the results store does not have.
#pragma once

#include <span>

#include "course/entry.hpp"
#include "judge/judge.hpp"

namespace grader::course {

class CachedJudge {
 public:
  // See GradingOptions for `give_up_after`. Reads every test, and throws JudgeError if one has
  // changed.
  CachedJudge(engine::Job& job, ResultStore& store, const judge::PreparedProblem& problem,
              std::optional<std::size_t> give_up_after);

  const problem::ProblemSpec& problem() const { return problem_.spec(); }

  // If set, a worker calls it when a program has compiled, and after each test.
  std::function<void()> on_progress{};

  // A result for each entry, on all tests, with no `failure`. `on_judged` is told how many more
  // entries are done.
  std::vector<judge::SubmissionResult> judge_all(
      const std::vector<ClassEntry>& entries, const std::string& activity,
      const std::function<void(std::size_t)>& on_judged = {});

  // Throws JudgeError.
  void score_quality(const ClassEntry& entry, judge::SubmissionResult& result);
  // Those of lenient_checks under which a failed entry would pass every test.
  Strings accepting_options(const ClassEntry& entry, const judge::SubmissionResult& result);

  // Where each entry was judged.
  std::vector<std::vector<Host>> hosts_of(const std::vector<ClassEntry>& entries);

  // What the entry does on a test that it failed, as `result` says; the input itself is left out.
  // Empty if it had to be run again for that, and then passed.
  std::optional<FailingInput> failure_on(const ClassEntry& entry,
                                         const judge::SubmissionResult& result, std::size_t test);

 private:
  judge::JudgeRequest request_for(const ClassEntry& entry);
  void compile_ahead(const std::vector<ClassEntry>& entries, std::span<const std::size_t> numbers);
  void keep(const ClassEntry& entry, judge::SubmissionResult& result);

  engine::Job& job_;
  ResultStore& store_;
  const judge::PreparedProblem& problem_;
  const judge::Fingerprint& fingerprint_;
  judge::JudgePolicy policy_;
  std::string all_tests_, compile_topic_, notes_topic_;
  std::vector<ResultStore::Id> ids_;  // of the tests
};

}  // namespace grader::course
