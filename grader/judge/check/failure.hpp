// A rejected output, and the words in which it first differs from the answer.
#pragma once

#include <string_view>

#include "judge/check/difference.hpp"
#include "judge/check/scan.hpp"
#include "problem/check_rule.hpp"

namespace grader::judge::checking {

struct Failure {
  std::string_view output;
  std::string_view answer;
  const problem::CheckRule& rule;
  // As `first_difference` found it.
  Difference difference;
  // Where each side's word starts; failing that, where its line or its text ends.
  Difference start;
  // Empty at such an end. `got` is cut some way past the length of `expected`.
  std::string_view got;
  std::string_view expected;

  bool output_ended() const { return start.output == output.size(); }
  bool answer_ended() const { return start.answer == answer.size(); }
  bool printed_nothing() const { return output_ended() && skip_spaces(output, 0) == output.size(); }
};

}  // namespace grader::judge::checking
