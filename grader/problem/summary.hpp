// A problem as it is listed, and as a report introduces it.
#pragma once

#include "base/text.hpp"
#include "problem/rule_parsing.hpp"

namespace grader::problem {

struct ProblemSummary {
  std::string name{}, title{};
  Strings aliases{};
  engine::Limits limits{};
  CheckRule check{};
  std::size_t test_count = 0;
  std::string location{}, statement{};
  Strings defaults{};                   // the flags whose values were assumed
  std::string checker{}, interactor{};  // the files, where they replace `check`
  bool time_is_inferred = false;
  bool tests_are_unofficial = false;
};

}  // namespace grader::problem
