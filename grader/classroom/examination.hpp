// Judges a class's programs on one set of tests, running only what the store does not have.
#pragma once

#include <span>

#include "classroom/entry.hpp"
#include "classroom/grading.hpp"
#include "judge/judge.hpp"

namespace grader {

class Examination {
 public:
  // Builds and checks the tests: throws JudgeError and InputError.
  Examination(Pipeline& pipeline, ResultStore& store, Problem& problem,
              const GradingOptions& options);

  const Problem& problem() const { return problem_; }

  // A result for each entry, on all tests, with no `failure`. `on_judged` is told how many more
  // entries are done.
  std::vector<SubmissionResult> judge_all(const std::vector<ClassEntry>& entries,
                                          const std::string& activity,
                                          const std::function<void(std::size_t)>& on_judged = {});
  // Where each entry was judged.
  std::vector<std::vector<Host>> hosts_of(const std::vector<ClassEntry>& entries);

  // What the entry does on a test that it failed, as `result` says; the input itself is left out.
  // Empty if it had to be run again for that, and then passed.
  std::optional<FailingInput> failure_on(const ClassEntry& entry, const SubmissionResult& result,
                                         std::size_t test);

 private:
  // Entries that are judged together, with the runs that the store has of each.
  struct Batch {
    std::span<const std::size_t> numbers;
    std::vector<Source> sources{};
    std::vector<ResultStore::Id> programs{};
    std::vector<std::map<ResultStore::Id, TestResult>> runs{};
  };

  Batch load(const std::vector<ClassEntry>& entries, std::span<const std::size_t> numbers);
  void compile_ahead(const std::vector<ClassEntry>& entries, std::span<const std::size_t> numbers);
  JudgeOptions options_for(const Batch& batch);  // which must outlive them
  void judge_batch(Batch batch, std::vector<SubmissionResult>& results);
  void keep(const ClassEntry& entry, SubmissionResult& result);

  Pipeline& pipeline_;
  ResultStore& store_;
  Problem& problem_;
  JudgeOptions options_;
  std::string compile_topic_;
  Strings keys_;
  std::vector<ResultStore::Id> ids_;
};

}  // namespace grader
