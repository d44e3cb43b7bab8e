// Stresses a class's accepted programs, and tries what breaks one on all the others.
#pragma once

#include "classroom/inquiry.hpp"

namespace grader {

// Writes each counterexample as a test under out/challenge/PROBLEM, and sets `luck` in `marks`,
// which go with `entries`. No score changes. Throws JudgeError.
std::vector<Challenge> challenge_class(Pipeline& pipeline, ResultStore& store, Inquiry& inquiry,
                                       const Problem& problem,
                                       const std::vector<ClassEntry>& entries, Duration each,
                                       const fs::path& out, std::vector<Mark>& marks);

}  // namespace grader
