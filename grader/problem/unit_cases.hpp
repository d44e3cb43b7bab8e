// Finds the test cases in a file of unit tests, without compiling it.
#pragma once

#include "problem/coursework.hpp"

namespace grader::problem {

struct NamedCase {
  std::string name, filter;
};

// A case with parameters or types counts as one. Throws InputError if there is none, or if some
// could be missed.
std::vector<NamedCase> unit_cases_in(const engine::SourceFile& file, Framework framework,
                                     const Strings& flags);

}  // namespace grader::problem
