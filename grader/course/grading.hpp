// Grades a class: from what was handed in to its marks.
#pragma once

#include "course/feedback_builder.hpp"
#include "course/import/intake.hpp"
#include "course/store.hpp"
#include "stress/stress.hpp"

namespace grader::course {

struct GradingOptions {
  bool all_or_nothing = false;
  // See timeout_probes. Without it, only tests that can no longer change the score are left out.
  std::optional<std::size_t> give_up_after{};
  Duration feedback_time = std::chrono::seconds(2);  // to search for one program's example
  std::optional<Duration> challenge{};
  Explaining explaining = Explaining::Crashes;
  stress::StressOptions search{};  // the seed, and any input format
  // Told how many more steps are done, of kStepsPerProgram for each distinct program.
  std::function<void(std::size_t)> on_steps = [](std::size_t /*unused*/) {};

  std::function<void()> on_progress{};  // see CachedJudge

  static constexpr std::size_t kStepsPerProgram = 2;  // its tests, then its feedback
};

// Gives each program its problem's encoding. Sets aside for the teacher each program in a language
// for which its problem has no driver, and each that is only headers which the problem's own would
// replace.
void fit_to_problems(Intake& intake, const std::vector<problem::ProblemSpec>& problems,
                     const engine::Languages& languages);

// The class before anything is judged: every mark is missing or ambiguous.
ClassResults unjudged_class(const Intake& intake,
                            const std::vector<problem::ProblemSpec>& problems);

// Judges the submissions into `results`. Counterexamples from a challenge are written under `out`.
void grade(engine::Job& job, ResultStore& store, const Intake& intake,
           const std::vector<problem::ProblemSpec>& problems, const GradingOptions& options,
           const fs::path& out, ClassResults& results);

// As `grade`, for one submission that is not ambiguous.
Mark grade_one(engine::Job& job, ResultStore& store, const judge::PreparedProblem& problem,
               Submission submission, const GradingOptions& options);

// Those of a mark's notes that tell how its tests went.
Strings notes_on_tests(const judge::SubmissionResult& result, bool gives_up);

// Only the challenge of `grade`, for a class whose marks are already in `results`.
void challenge_graded(engine::Job& job, ResultStore& store, const Intake& intake,
                      const std::vector<problem::ProblemSpec>& problems,
                      const GradingOptions& options, const fs::path& out, ClassResults& results);

}  // namespace grader::course
