// The float check's fast path: numbers of ordinary size that are clearly within the tolerance.
#pragma once

#include <string_view>

#include "check/difference.hpp"
#include "check/tolerance.hpp"

namespace grader::checking {

// From a place between words, steps over pairs of words that `tolerance.allows`, and returns where
// the last ends. It rejects nothing: it may stop at any pair, and does wherever there is doubt.
Difference skip_near_numbers(std::string_view output, std::string_view answer, Difference at,
                             const Tolerance& tolerance, bool exact_spacing);

}  // namespace grader::checking
