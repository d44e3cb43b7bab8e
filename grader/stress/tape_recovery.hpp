// Recovers the draws behind a fixed test, so that it can be shrunk like a generated input.
#pragma once

#include "stress/harness.hpp"

namespace grader::stress {

// Gives a fixed test's failure a tape, if a generator can draw that input: preferably one of the
// stress generators, whose sizes can shrink.
void recover_tape(StressHarness& harness, const problem::Test& test, Failure& failure);

}  // namespace grader::stress
