// Stresses a class's accepted programs, and tries what breaks one on all the others.
#pragma once

#include "course/feedback_builder.hpp"

namespace grader::course {

// One entry's part in a challenge.
struct Challenged {
  bool passed_all = false;
  std::optional<FailingInput> luck{};  // the first counterexample that it fails, though it passed
};

// Writes each counterexample as a test under out/challenge/PROBLEM, and sets `luck` in `standings`,
// which go with `entries`. Throws JudgeError; what has been set by then stands.
std::vector<Challenge> challenge_class(engine::Job& job, ResultStore& store,
                                       FeedbackBuilder& feedback,
                                       const problem::ProblemSpec& problem,
                                       const std::vector<ClassEntry>& entries, Duration each,
                                       const fs::path& out, std::vector<Challenged>& standings);

}  // namespace grader::course
