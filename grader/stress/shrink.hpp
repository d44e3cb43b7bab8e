// Shrinks a failing input as far as it can, by running the real programs.
#pragma once

#include "stress/search.hpp"

namespace grader::stress {

struct ShrinkReport {
  std::size_t runs = 0;
  Strings notes{};
};

// `failure` always holds the smallest so far, so it is useful even if Interrupted is thrown. At the
// end it has been confirmed by the validator and one more run.
void shrink(StressHarness& harness, Search& search, Failure& failure, Duration budget,
            ShrinkReport& report);

}  // namespace grader::stress
