// Which tests can no longer change a score, once another has timed out.
#pragma once

#include <vector>

#include "problem/spec.hpp"

namespace grader::judge {

// Those after the test `failed`, in order.
std::vector<std::size_t> tests_lost_with(const problem::ProblemSpec& problem, std::size_t failed);

}  // namespace grader::judge
