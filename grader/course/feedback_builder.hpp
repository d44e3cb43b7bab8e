// Finds out why a class's programs fail, and on what small input. Every answer is stored.
#pragma once

#include "course/cached_judge.hpp"
#include "course/hidden_inputs.hpp"
#include "judge/test_run.hpp"
#include "stress/stress.hpp"

namespace grader::course {

// Which failures are run again to find their cause. `All` adds wrong answers.
enum class Explaining { Nothing, Crashes, All };

class FeedbackBuilder {
 public:
  // `search` gives the seed and any input format.
  FeedbackBuilder(engine::Job& job, ResultStore& store, const judge::PreparedProblem& problem,
                  stress::StressOptions search, Explaining explaining);

  // A freshly generated input that the entry fails on, shrunk, with its answer. It is never a
  // hidden test.
  ProgramFinding counterexample(const ClassEntry& entry, Duration search_time, Duration shrink_time,
                                std::size_t cases);

  // The failure on that test as a student may see it: with the input, and the cause of a crash.
  std::optional<FailingInput> show_failure(CachedJudge& cached_judge, const ClassEntry& entry,
                                           const judge::SubmissionResult& result, std::size_t test);

  // Adds to a failed entry's mark its first difference, an example and the cause of a crash.
  // With no `search_time`, only a sample can be the example.
  void advise(CachedJudge& cached_judge, const ClassEntry& entry, Duration search_time, Mark& mark);

 private:
  void locate_hidden_crash(CachedJudge& cached_judge, const ClassEntry& entry, Mark& mark);
  std::string explanation(const ClassEntry& entry, const judge::Case& test, Verdict verdict);

  const std::string& tools_key();

  engine::Job& job_;
  ResultStore& store_;
  const problem::ProblemSpec& problem_;
  HiddenInputs hidden_;
  stress::StressOptions search_;
  Explaining explaining_;
  std::string rules_key_, tools_key_;
};

}  // namespace grader::course
