// The four checks that compare whole texts. They decide; messages and hints only explain.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "judge/check/scan.hpp"
#include "problem/check_rule.hpp"

namespace grader::judge::checking {

enum class LetterCase { Matters, Ignored };

// Where the texts part: the first differing byte under Exact and Bytes, and the start of the first
// differing word otherwise. Stops reading there.
std::optional<Difference> first_difference(std::string_view output, std::string_view answer,
                                           const problem::CheckRule& rule,
                                           LetterCase letter_case = LetterCase::Matters);

// The length of the longest prefix that both share.
std::size_t common_prefix(std::string_view a, std::string_view b);

}  // namespace grader::judge::checking
