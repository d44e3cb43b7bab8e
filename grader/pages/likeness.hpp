// Which students' work is alike. Students are positions in ClassResults::students.
#pragma once

#include "model/class_results.hpp"

namespace grader {

struct FailureGroup {
  std::vector<std::size_t> students{};
  std::size_t example = 0;  // the one with the shortest failing input
  std::string cause{};      // the example's first failure, or its compiler's first error
};

// Two or more students with the same verdict on every test, whose first wrong answer or crash is
// described alike but for its numbers; or with the same first compile error. Largest first.
std::vector<FailureGroup> failure_groups(const ClassResults& results, std::size_t problem);

// Two or more students with the same source. Largest first.
std::vector<std::vector<std::size_t>> identical_sources(const ClassResults& results,
                                                        std::size_t problem);

}  // namespace grader
