// What `judge` and `watch` share.
#pragma once

#include <deque>

#include "cli/session.hpp"
#include "judge/output/test_views.hpp"

namespace grader::cli {

Parameter full_parameter();

// Gives `problem` its time limit. A fault of the problem's is the verdict JE. `views` is empty, or
// has one for each source.
std::vector<judge::SubmissionResult> judge_sources(Session& session, problem::ProblemSpec& problem,
                                                   const std::vector<engine::Source>& sources,
                                                   judge::StopRule stop,
                                                   std::deque<judge::TestViews>& views);

}  // namespace grader::cli
