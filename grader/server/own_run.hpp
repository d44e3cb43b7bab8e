// Runs a student's program on an input of their own. Nothing of the problem's takes part but its
// limits and its included files: no reference, checker or interactor, which could be asked for
// answers.
#pragma once

#include "server/upload.hpp"

namespace grader::server {

struct OwnRun {
  Verdict verdict = Verdict::JudgeError;  // Accepted means only that it ended well
  std::string message{}, output{}, explanation{}, usage{};
  Excerpt errors{};
};

OwnRun run_on_own_input(engine::Job& job, problem::ProblemSpec problem,
                        const course::Submission& submission, const std::string& input);

}  // namespace grader::server
