// A fast path for an output that differs from the answer in the same way after each line or word:
// a space at each line end, CRLF, or spaces for newlines.
#pragma once

#include <string_view>

#include "check/scan.hpp"

namespace grader::checking {

// The texts have white space from `gap` to `at`, each its own. Steps on over pieces that are
// identical and followed by those same two gaps, and returns the end of the last. It may stop
// early.
Difference skip_respaced(std::string_view output, std::string_view answer, Difference gap,
                         Difference at);

}  // namespace grader::checking
