// Recognises prompts, labels and debug lines around a right answer.
#pragma once

#include <optional>
#include <string_view>

#include "problem/check_rule.hpp"

namespace grader::judge::checking {

// The first such text, provided that the output passes once all of it is removed. Texts over
// 256 KiB are not examined.
std::optional<std::string_view> find_stray_output(std::string_view output, std::string_view answer,
                                                  const problem::CheckRule& rule);

}  // namespace grader::judge::checking
