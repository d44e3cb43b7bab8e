// Grades a class: from what was handed in to its marks.
#pragma once

#include "classroom/store.hpp"
#include "intake/intake.hpp"
#include "stress/stress.hpp"

namespace grader {

struct GradingOptions {
  bool all_or_nothing = false;
  std::size_t give_up_after = 6;                     // see timeout_probes
  Duration feedback_time = std::chrono::seconds(2);  // to search for one program's example
  std::optional<Duration> challenge{};
  bool explain_all = false;
  StressOptions search{};  // the seed, and any input format
};

// The class before anything is judged: every mark is missing or ambiguous.
ClassResults unjudged_class(const Intake& intake, const std::vector<Problem>& problems);

// Judges the handins into `results`. Counterexamples from a challenge are written under `out`.
void grade(Pipeline& pipeline, ResultStore& store, const Intake& intake,
           std::vector<Problem>& problems, const GradingOptions& options, const fs::path& out,
           ClassResults& results);

}  // namespace grader
