// What students may have of a problem, as the files of a workspace.
#pragma once

#include <map>

#include "engine/job.hpp"
#include "problem/spec.hpp"

namespace grader::course {

using Published = std::map<fs::path, std::string>;

// The problem's tests must be built. Throws InputError if none is public, or if a problem file
// cannot say how it is judged.
void publish(const engine::Job& job, const problem::ProblemSpec& problem, Published& files);

}  // namespace grader::course
