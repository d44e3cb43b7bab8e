// Groups students whose work is alike. A student is an index into ClassResults::students.
#pragma once

#include "course/class_results.hpp"

namespace grader::course {

struct FailureGroup {
  std::vector<std::size_t> students{};
  std::size_t example = 0;  // the one with the shortest failing input
  std::string cause{};      // the example's first failure, or its compiler's first error
};

// Groups of two or more students, largest first. They have the same first compile error. Or they
// have the same verdict on every test, and their first failures' messages differ only in numbers.
std::vector<FailureGroup> failure_groups(const ClassResults& results, std::size_t problem);

// Two or more students with the same source. Largest first.
std::vector<std::vector<std::size_t>> identical_sources(const ClassResults& results,
                                                        std::size_t problem);

}  // namespace grader::course
