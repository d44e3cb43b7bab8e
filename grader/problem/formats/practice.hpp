// Makes a problem of what lies beside a source: tests, cph's file and grader-problem.yaml.
#pragma once

#include "problem/spec.hpp"

namespace grader::problem {

struct Practice {
  ProblemSpec problem{};     // perhaps without tests
  bool is_declared = false;  // a file says that this is the source's problem
  std::string why_not{};     // if there are tests that cannot judge it
  bool has_place = false;    // there is a folder or a file for its tests already
};

// `given` is not applied, but decides what the tests may lack. Throws InputError.
Practice practice_of(const fs::path& source, const engine::Languages& languages,
                     const Overrides& given);

bool has_declared_problem(const fs::path& source);  // as Practice::is_declared

// The files that practice_of would choose from now. It reads none of them, and never throws.
std::vector<fs::path> practice_files_of(const fs::path& source);
// The same for a folder of tests.
std::vector<fs::path> test_files_in(const fs::path& folder);

}  // namespace grader::problem
